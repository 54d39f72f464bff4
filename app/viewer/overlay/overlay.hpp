#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/input/events.hpp"
#include "app/viewer/overlay/overlay_state.hpp"
#include "app/viewer/rendering/presenter.hpp"

namespace twinray::viewer {

/// What the user has asked for with the mouse.
struct Input {
    std::vector<const Binding*> clicked;
    std::vector<Edit> edits;
};

/// Lays a state out with Dear ImGui and draws it into layers. It needs no window.
class Overlay {
public:
    Overlay();
    ~Overlay();

    /// Notes the mouse, for the next update.
    void handle(const Event& event);
    /// Returns whether the layers have changed. Only the cards that differ are drawn again.
    bool update(const OverlayState& state, Size window);

    [[nodiscard]] const Layers& layers() const { return layers_; }
    /// Whether the pointer is on something that takes clicks.
    [[nodiscard]] bool has_mouse() const { return has_mouse_; }
    /// Whether something is drawn that belongs to a place in the scene.
    [[nodiscard]] bool annotates() const { return annotates_; }
    /// What the user has clicked on since the last call.
    std::vector<const Binding*> take_clicked() { return std::exchange(input_.clicked, {}); }
    std::vector<Edit> take_edits() { return std::exchange(input_.edits, {}); }

    /// The moment of the clip that the user has dragged to since the last call.
    std::optional<double> take_scrubbed() { return std::exchange(scrubbed_, std::nullopt); }

private:
    /// ImGui's context and fonts, for one size of text.
    struct Context;

    void lay_out(const OverlayState& state);
    void draw_cards(const OverlayState& state);

    std::unique_ptr<Context> context_;
    glm::vec2 pointer_{-1};
    bool pressed_ = false;
    float wheel_ = 0;
    bool has_mouse_ = false;
    bool annotates_ = false;
    Group settings_page_ = Group::view;
    Input input_;
    std::optional<double> scrubbed_;
    Size window_;
    Layers layers_;
    /// What each layer was drawn from.
    std::vector<std::string> vertices_;
};

}  // namespace twinray::viewer
