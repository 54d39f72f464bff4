#include "app/viewer/rendering/close_ups.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace twinray::viewer {

Pane left_part(const Pane& whole, int column) {
    const Size size{std::min(column, whole.frame->size().width), whole.frame->size().height};
    return {whole.frame, whole.position, size, Pane::Part{{0, 0}, size}};
}

std::vector<Lens> lenses_at(glm::ivec2 point, std::size_t count, Size window) {
    const int across = std::max(static_cast<int>(count), 1);
    const int side =
        std::min(window.height / 2, window.width / (across + 1)) / Lens::zoom * Lens::zoom;
    if (side == 0) return {};
    const glm::ivec2 row(side * across, side);
    const glm::ivec2 corner =
        glm::clamp(point - row / 2, glm::ivec2(0), glm::ivec2(window.width, window.height) - row);
    std::vector<Lens> lenses(count);
    for (int i = 0; i < static_cast<int>(count); ++i)
        lenses[i] = {corner + glm::ivec2(i * side, 0), {side, side}};
    return lenses;
}

Pane magnified(const Pane& whole, glm::ivec2 point, const Lens& lens) {
    // A frame is smaller than its pane under a target frame rate.
    const glm::ivec2 frame(whole.frame->size().width, whole.frame->size().height);
    const glm::ivec2 pane(whole.size.width, whole.size.height);
    const glm::ivec2 span =
        glm::clamp(lens.size.width / Lens::zoom * frame / pane, glm::ivec2(1), frame);
    const glm::ivec2 corner =
        glm::clamp(point * frame / pane - span / 2, glm::ivec2(0), frame - span);
    return {whole.frame, lens.position, lens.size, Pane::Part{corner, {span.x, span.y}}};
}

}  // namespace twinray::viewer
