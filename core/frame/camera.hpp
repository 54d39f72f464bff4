#pragma once

#include <array>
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
    /// Parallel rays, which see as much as the field of view would at the target's distance.
    bool orthographic = false;
    /// About the line of sight, in degrees.
    double roll = 0;

    /// The tangent of half the field of view.
    [[nodiscard]] double half_height() const { return std::tan(glm::radians(field_of_view / 2)); }
    [[nodiscard]] double distance() const { return glm::distance(eye, target); }
    bool operator==(const Camera&) const = default;
};

inline constexpr int standard_frames = 60;
inline constexpr double standard_distance = 2;
inline constexpr double standard_elevation_degrees = 25;
inline constexpr glm::vec3 standard_light{2, 3, 2};

/// Frame `frame` of `frames` on the standard run's orbit.
Camera standard_camera(int frame, int frames = standard_frames,
                       double distance = standard_distance);

/// The space that a model sweeps as it turns about +Y: a stack of discs.
struct SweptProfile {
    static constexpr int slices = 32;

    /// That of a box.
    SweptProfile(glm::dvec3 box_centre, glm::dvec3 box_half_extent);
    SweptProfile() : SweptProfile(glm::dvec3(0), glm::dvec3(0.577)) {}

    /// Widens the disc of a point, if that is in the box.
    void include(const glm::dvec3& point);

    [[nodiscard]] double radius() const { return glm::length(half_extent); }

    glm::dvec3 centre;
    glm::dvec3 half_extent;
    /// From the bottom up, in slices of equal height.
    std::array<double, slices> radii{};
};

/// The least distance on the standard orbit from which a model fits a picture of this size at every
/// azimuth, with a small margin.
double fitting_distance(const SweptProfile& profile, Size size, const Camera& lens = {});

/// The standard orbit's first view around the profile's centre, or the one from +X if that would
/// see a flat model edge-on.
Camera first_view(const SweptProfile& profile, double distance);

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
