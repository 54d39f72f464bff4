#pragma once

#include <memory>
#include <vector>

#include "app/viewer/lists/search_list.hpp"
#include "core/frame/request.hpp"
#include "core/scene/scene.hpp"

namespace twinray::viewer {

/// A model's parts as a tree, or those whose names hold the query. It follows the selection.
class PartList final : public SearchList {
public:
    explicit PartList(const Viewer& viewer);

    [[nodiscard]] std::string title() const override;
    [[nodiscard]] std::size_t size() const override { return rows_.size(); }
    [[nodiscard]] ListRow row(std::size_t index) const override;
    [[nodiscard]] Widgets widgets(const Viewer& viewer) const override;
    [[nodiscard]] Action click_action() const override { return Action::point; }
    void follow(const Viewer& viewer) override;
    void act(Viewer& viewer, Action action, std::size_t index) override;

private:
    struct Entry {
        std::string folded_name;
        int depth = 0;
        /// Itself and those below it, which follow it in `order_`.
        std::uint32_t branch_size = 1;
        bool is_open = false;
    };

    void search() override;
    void list_parts();
    [[nodiscard]] bool is_hidden(std::uint32_t part) const;

    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const PartSet> hidden_;
    std::optional<std::uint32_t> selected_;
    /// By part.
    std::vector<Entry> entries_;
    /// The parts, depth first.
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> rows_;
};

}  // namespace twinray::viewer
