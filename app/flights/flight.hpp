#pragma once

#include <filesystem>
#include <optional>

#include "app/flights/camera_path.hpp"
#include "core/frame/request.hpp"

namespace twinray {

/// Where the camera and the clip are in each frame of a timed run or a recording. That depends on
/// the frame's number alone. The default is the standard run's orbit.
struct Flight {
    /// How many earlier frames make a realistic frame look as it does in the whole flight.
    static constexpr int lead_in = 32;

    int frames = standard_frames;
    double distance = standard_distance;
    glm::dvec3 centre{0};
    /// Makes the orbit start from this view and circle its target.
    std::optional<Camera> start = std::nullopt;
    /// Takes the orbit's place, with the frames spread evenly from its first key to its last.
    std::optional<CameraPath> path = std::nullopt;
    std::filesystem::path path_file = {};
    /// How far the request's clip moves on in each frame, and where it starts again.
    double clip_seconds_per_frame = 0;
    double clip_seconds = 0;

    [[nodiscard]] bool sets_clip() const { return path && path->sets_clip(); }

    /// The request with that frame's number, camera and moment and, on a path, all that it sets.
    /// The frames from `-lead_in` on wait at the start.
    [[nodiscard]] FrameRequest at(int frame, FrameRequest request) const;
};

}  // namespace twinray
