#pragma once

#include <filesystem>
#include <optional>

#include "app/flights/camera_path.hpp"
#include "core/frame/request.hpp"

namespace twinray {

/// Where the camera is in each frame of a timed run or a recording. It depends on the frame's
/// number alone. The default is the standard run's orbit.
struct Flight {
    int frames = standard_frames;
    float distance = standard_distance;
    /// Makes the orbit start from this view and circle its target.
    std::optional<Camera> start = std::nullopt;
    /// Takes the orbit's place, with the frames spread evenly from its first key to its last.
    std::optional<CameraPath> path = std::nullopt;
    std::filesystem::path path_file = {};

    /// The request with that frame's camera and, on a path, its light.
    [[nodiscard]] FrameRequest at(int frame, FrameRequest request) const;
};

}  // namespace twinray
