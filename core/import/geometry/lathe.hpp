#pragma once

#include <span>

#include "core/import/geometry/geometry.hpp"

namespace twinray::importer {

/// A surface that a profile sweeps out as it turns about an axis.
struct Lathe {
    /// Radius and height, rising along the outside.
    std::span<const glm::dvec2> profile;
    int segments = 0;
    /// The axis is this frame's +Y.
    glm::dmat4 frame{1};
    glm::vec3 colour{1};
    std::uint32_t material = 0;
};

/// Appends it without normals. u runs anticlockwise from -Z, and v along the profile.
void add_lathe(const Lathe& lathe, Geometry& geometry);

/// The profile of a sphere about the origin, from pole to pole.
std::vector<glm::dvec2> sphere_profile(double radius, int steps);

}  // namespace twinray::importer
