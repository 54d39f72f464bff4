#include "app/flights/flight.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include "app/choices/pose_choice.hpp"

namespace twinray {
namespace {

/// The view after part of a turn about the vertical through its target.
Camera turned(Camera camera, double turns) {
    const glm::dquat turn = glm::angleAxis(2 * std::numbers::pi * turns, glm::dvec3(0, 1, 0));
    camera.eye = camera.target + turn * (camera.eye - camera.target);
    return camera;
}

}  // namespace

FrameRequest Flight::at(int frame, FrameRequest request) const {
    request.frame_number = lead_in + frame;
    frame = std::max(frame, 0);
    if (clip_seconds_per_frame > 0) {
        request.pose.seconds =
            looped(request.pose.seconds + frame * clip_seconds_per_frame, clip_seconds);
    }
    if (path) return path->applied(path->duration() * frame / std::max(frames - 1, 1), request);
    if (start) {
        request.camera = frame == 0 ? *start : turned(*start, static_cast<double>(frame) / frames);
    } else {
        request.camera.eye = centre + standard_camera(frame, frames, distance).eye;
        request.camera.target = centre;
    }
    return request;
}

}  // namespace twinray
