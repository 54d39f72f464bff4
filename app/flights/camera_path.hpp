#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/frame/camera.hpp"

namespace twinray {

/// The largest coordinate of an eye, a target or a light, in model space.
inline constexpr double max_coordinate = 1e4;

inline bool within_max_coordinate(const glm::dvec3& point) {
    return all(lessThanEqual(glm::abs(point), glm::dvec3(max_coordinate)));
}

/// Everything that moves during a flight.
struct Viewpoint {
    Camera camera;
    glm::vec3 light = standard_light;

    bool operator==(const Viewpoint&) const = default;
};

/// A recorded flight. Its keys carry times, so a replay does not depend on the frame rate of either
/// the recording or the replay.
class CameraPath {
public:
    struct Key {
        double seconds = 0;
        Viewpoint viewpoint;

        bool operator==(const Key&) const = default;
    };

    /// Appends the viewpoint at a time on any clock that does not run backwards. Call it every
    /// frame: a viewpoint that is held still takes two keys, however long.
    void record(double seconds, const Viewpoint& viewpoint);

    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
    [[nodiscard]] double duration() const;

    /// The viewpoint this long after the first key, held at both ends. The path must have a key.
    [[nodiscard]] Viewpoint at(double seconds) const;

private:
    std::vector<Key> keys_;
};

/// The text of a path file, which is JSON.
std::string encode_path(const CameraPath& path);

/// Returns a path with at least one key, or throws an error that names the file and the cause.
CameraPath read_path(const std::filesystem::path& file);

}  // namespace twinray
