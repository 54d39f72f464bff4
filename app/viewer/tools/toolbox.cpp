#include "app/viewer/tools/toolbox.hpp"

#include <utility>

#include "app/viewer/viewer.hpp"

namespace twinray::viewer {

void Toolbox::use(ToolMaker maker) {
    std::unique_ptr<Tool> next = maker(viewer_);
    std::exchange(tool_, std::move(next))->leave(viewer_);
    maker_ = maker;
    press_.reset();
}

bool Toolbox::put_away() {
    if (uses(make_select_tool)) return false;
    use(make_select_tool);
    return true;
}

void Toolbox::handle(const ButtonEvent& event) {
    viewer_.camera.point_at(event.position);
    if (event.button != Button::left || !viewer_.can_pick()) return viewer_.camera.handle(event);
    if (event.down) {
        press_ = {event.position, tool_->grab(viewer_), event.clicks == 1};
        if (!press_->is_grabbed) viewer_.camera.handle(event);
        return;
    }
    viewer_.camera.handle(event);
    update();
    const std::optional<Press> press = std::exchange(press_, std::nullopt);
    if (press && press->is_click && !press->is_grabbed) tool_->click(viewer_);
}

void Toolbox::handle(const MotionEvent& event) {
    // In pixels. No hand is quite still.
    constexpr float slip = 3;
    if (press_ && glm::distance(event.position, press_->position) > slip) press_->is_click = false;
    if (!press_ || !press_->is_click || press_->is_grabbed) viewer_.camera.handle(event);
    pointer_moved_ = true;
}

bool Toolbox::refresh() {
    try {
        tool_->update(viewer_);
    } catch (const std::exception&) {
        put_away();
        throw;
    }
    const Layers before = std::exchange(layers_, tool_->layers());
    return layers_ != before;
}

void Toolbox::change_model() {
    if (!tool_->outlasts_model()) put_away();
}

void Toolbox::update() {
    if (!std::exchange(pointer_moved_, false) || !viewer_.can_pick()) return;
    if (!press_) return tool_->hover(viewer_);
    if (press_->is_grabbed) tool_->drag(viewer_);
}

}  // namespace twinray::viewer
