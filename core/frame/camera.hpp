#pragma once

#include <glm/glm.hpp>

#include "core/frame/image.hpp"

namespace twinray {

inline constexpr double standard_field_of_view = 45;

/// A view in model space, where the bounding box is centred on the origin with radius 1 and +Y is
/// up. Doubles let it come as close to a detail as the detail is small.
struct Camera {
    glm::dvec3 eye{0, 0, 2};
    glm::dvec3 target{0};
    /// Vertical, in degrees.
    double field_of_view = standard_field_of_view;
    /// Parallel rays, which see as much as the field of view would at the target's distance. They
    /// start behind the model, wherever the eye is.
    bool orthographic = false;
    /// About the line of sight, in degrees.
    double roll = 0;

    /// The tangent of half the field of view.
    [[nodiscard]] double half_height() const { return std::tan(glm::radians(field_of_view / 2)); }
    [[nodiscard]] double distance() const { return glm::distance(eye, target); }
    /// The length that the picture's height covers at the target.
    [[nodiscard]] double height() const { return 2 * half_height() * distance(); }

    bool operator==(const Camera&) const = default;
};

inline constexpr int standard_frames = 60;
inline constexpr double standard_distance = 2;
inline constexpr double standard_elevation_degrees = 25;
inline constexpr glm::vec3 standard_light{2, 3, 2};

/// Frame `frame` of `frames` on the standard run's orbit.
Camera standard_camera(int frame, int frames = standard_frames,
                       double distance = standard_distance);

/// A camera's unit axes.
struct CameraAxes {
    explicit CameraAxes(const Camera& camera);

    glm::dvec3 forward;
    glm::dvec3 right;
    glm::dvec3 down;
};

/// A line of sight in model space. The direction has length 1.
struct PickRay {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

/// The ray through a position in the picture; (0.5, 0.5) is the first pixel's centre.
PickRay ray_through(const Camera& camera, Size size, glm::dvec2 position);

/// A point's position in the picture, and in z its depth in front of the eye.
glm::dvec3 project(const Camera& camera, Size size, const glm::dvec3& point);

}  // namespace twinray
