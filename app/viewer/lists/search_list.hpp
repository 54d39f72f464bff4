#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/viewer/input/events.hpp"
#include "app/viewer/input/widgets.hpp"

namespace twinray::viewer {

struct ListRow {
    std::string text;
    /// At the right end.
    std::string detail = {};
    int depth = 0;
    /// Each is set if the row has that switch.
    std::optional<bool> is_open = std::nullopt;
    std::optional<bool> is_visible = std::nullopt;
};

/// A panel with a field to type in, and rows of which one may be current. Only the rows in view
/// are asked for, so there may be very many.
class SearchList {
public:
    enum class Action { point, activate, toggle_open, toggle_visible };

    virtual ~SearchList() = default;

    [[nodiscard]] virtual std::string title() const = 0;
    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual ListRow row(std::size_t index) const = 0;
    /// What is below the rows.
    [[nodiscard]] virtual Widgets widgets(const Viewer& /*viewer*/) const { return {}; }
    /// What a click on a row does.
    [[nodiscard]] virtual Action click_action() const = 0;
    /// Catches up with the viewer, once in each turn.
    virtual void follow(const Viewer& /*viewer*/) {}
    /// Activating a row may close the list, and so destroy it.
    virtual void act(Viewer& viewer, Action action, std::size_t index) = 0;

    [[nodiscard]] const std::string& query() const { return query_; }
    [[nodiscard]] std::optional<std::size_t> current() const { return current_; }

    /// Returns whether the key was for the list.
    bool handle(Viewer& viewer, const KeyEvent& event);

    /// Whether keys type in the field.
    bool has_focus = true;

protected:
    /// Finds the rows again, for a new query.
    virtual void search() = 0;
    void set_query(std::string query);

    std::optional<std::size_t> current_;

private:
    std::string query_;
};

/// For searches, which ignore the case of ASCII letters.
std::string folded(std::string_view text);

}  // namespace twinray::viewer
