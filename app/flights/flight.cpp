#include "app/flights/flight.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace twinray {
namespace {

/// The view after part of a turn about the vertical through its target.
Camera turned(const Camera& camera, double turns) {
    const double angle = 2 * std::numbers::pi * turns;
    const glm::dvec3 target = camera.target;
    const glm::dvec3 arm = glm::dvec3(camera.eye) - target;
    const glm::dvec3 turned_arm(arm.x * std::cos(angle) + arm.z * std::sin(angle), arm.y,
                                arm.z * std::cos(angle) - arm.x * std::sin(angle));
    return {target + turned_arm, camera.target};
}

}  // namespace

FrameRequest Flight::at(int frame, FrameRequest request) const {
    if (path) {
        const Viewpoint viewpoint = path->at(path->duration() * frame / std::max(frames - 1, 1));
        request.camera = viewpoint.camera;
        request.light = viewpoint.light;
    } else if (start) {
        request.camera = frame == 0 ? *start : turned(*start, static_cast<double>(frame) / frames);
    } else {
        request.camera = standard_camera(frame, frames, distance);
    }
    return request;
}

}  // namespace twinray
