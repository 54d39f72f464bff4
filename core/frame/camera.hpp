#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>

#include "core/frame/image.hpp"

namespace twinray {

/// A view in scene units, where every model is centred on the origin with radius 1 and +Y is up.
/// The vertical field of view is always 45 degrees.
struct Camera {
    glm::vec3 eye{0, 0, 2};
    glm::vec3 target{0};

    bool operator==(const Camera&) const = default;
};

/// The tangent of half the vertical field of view.
inline constexpr float tan_half_view = 0.41421356F;

inline constexpr int standard_frames = 60;
inline constexpr float standard_distance = 2;
inline constexpr float standard_elevation_degrees = 25;
inline constexpr glm::vec3 standard_light{2, 3, 2};

/// Frame `frame` of `frames` on the standard run's orbit.
Camera standard_camera(int frame, int frames = standard_frames, float distance = standard_distance);

/// The space that a model sweeps as it turns about +Y: a stack of discs.
struct SweptProfile {
    static constexpr int slices = 32;

    /// That of a box with these half-sides, centred on the origin.
    explicit SweptProfile(glm::vec3 box_half_extent);
    /// That of some points inside such a box.
    SweptProfile(glm::vec3 box_half_extent, std::span<const glm::vec3> points);

    glm::vec3 half_extent;
    /// From the bottom up, in slices of equal height.
    std::array<float, slices> radii{};
};

/// The least distance on the standard orbit from which a model fits a picture of this size at every
/// azimuth, with a small margin.
float fitting_distance(const SweptProfile& profile, Size size);

/// The standard orbit's first view, or the one from +X if that would see a flat model edge-on.
Camera first_view(const SweptProfile& profile, float distance);

/// Maps picture positions to ray directions: (x, y) looks along corner + x * right + y * down.
struct PixelGrid {
    glm::vec3 corner;
    glm::vec3 right;
    glm::vec3 down;
};

PixelGrid pixel_grid(const Camera& camera, Size size);

/// The unit direction through a position in the picture; (0.5, 0.5) is the first pixel's centre.
glm::vec3 direction_through(const Camera& camera, Size size, glm::vec2 position);

}  // namespace twinray
