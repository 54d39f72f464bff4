#include "app/viewer/rendering/pane_view.hpp"

namespace twinray::viewer {

bool PaneView::clip(glm::dvec3& from, glm::dvec3& to) const {
    const CameraAxes axes(camera);
    const double aspect = 1.0 * size.width / size.height;
    for (const glm::dvec3& side :
         {axes.down, -axes.down, axes.right / aspect, -axes.right / aspect}) {
        const auto room_at = [&](const glm::dvec3& point) {
            const double depth = camera.orthographic ? camera.distance()
                                                     : glm::dot(point - camera.eye, axes.forward);
            return depth * camera.half_height() - glm::dot(point - camera.eye, side);
        };
        const double start = room_at(from);
        const double end = room_at(to);
        if (start <= 0 && end <= 0) return false;
        if (start < 0 || end < 0)
            (start < 0 ? from : to) = glm::mix(from, to, start / (start - end));
    }
    return true;
}

}  // namespace twinray::viewer
