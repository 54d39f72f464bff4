#pragma once

#include "core/frame/camera.hpp"

namespace twinray::viewer {

/// Where a picture is in the window, and the camera that it was traced from.
struct PaneView {
    glm::ivec2 position;
    Size size;
    Camera camera;

    bool operator==(const PaneView&) const = default;

    /// A point's place in the window.
    [[nodiscard]] glm::dvec2 place_of(const glm::dvec3& point) const {
        return glm::dvec2(project(camera, size, point)) + glm::dvec2(position);
    }

    /// Cuts a line down to what is in view, so that its ends have places in the picture. Returns
    /// whether any of it is left.
    bool clip(glm::dvec3& from, glm::dvec3& to) const;
};

}  // namespace twinray::viewer
