#pragma once

#include <vector>

#include <optional>
#include "app/choices/pose_choice.hpp"
#include "core/frame/camera.hpp"
#include "core/frame/request.hpp"

namespace twinray {

/// The largest coordinate of an eye, a target or a light, in model space.
inline constexpr double max_coordinate = 1e4;

inline bool within_max_coordinate(const glm::dvec3& point) {
    return all(lessThanEqual(glm::abs(point), glm::dvec3(max_coordinate)));
}

/// Everything that a flight records.
struct Viewpoint {
    Camera camera;
    glm::vec3 light = standard_light;
    std::optional<Section> section = std::nullopt;
    float exposure = 0;
    SurfaceView surface = SurfaceView::material;
    PoseChoice pose = {};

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

    /// Whether the scene has to be one whose clips can play.
    [[nodiscard]] bool sets_clip() const { return sets_.clip; }

    /// Finds the parts and clips that the keys name, for `applied`. Throws for one that is missing.
    void bind(const Scene& scene);

    /// The request with the viewpoint of that time. What has its usual value in every key, but for
    /// the camera's place and the light, stays as the request has it.
    [[nodiscard]] FrameRequest applied(double seconds, FrameRequest request) const;

private:
    /// The last key at or before a time since the first.
    [[nodiscard]] std::size_t key_at(double seconds) const;

    std::vector<Key> keys_;
    /// One for each key.
    std::vector<PoseRequest> poses_;
    struct {
        bool lens, section, exposure, surface, parts, clip, explosion;
    } sets_{};
};

}  // namespace twinray
