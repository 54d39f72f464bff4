#pragma once

#include <glm/common.hpp>
#include "core/lanes/maths.hpp"

namespace twinray {

// Rounding errors grow with the coordinates involved (Ray Tracing Gems, chapter 6). These hold
// within a unit of the origin, where the model's detail is, and `coarseness` scales them beyond.

/// Added to every side of a box.
inline constexpr float box_padding = 2e-6F;

/// Hits closer together than this are at the same place, and `TriangleTag` decides which is seen.
/// So coplanar surfaces do not flicker, and look the same through any BVH.
inline constexpr float tie_distance = 2e-6F;

/// How far from a surface the rays that leave it start.
inline constexpr float surface_offset = 1e-5F;

template <class F>
TWINRAY_SHARED F coarseness(const Vec3<F>& point) {
    return max(max(abs(point.x), abs(point.y)), max(abs(point.z), F(1.0F)));
}

/// A box as traversal reads it, widened so that rounding cannot make a ray miss it.
struct PaddedBox {
    glm::vec3 centre;
    glm::vec3 half_extent;

    TWINRAY_SHARED static PaddedBox around(const glm::vec3& low, const glm::vec3& high) {
        const glm::vec3 centre = (low + high) * 0.5F;
        const glm::vec3 half = (high - low) * 0.5F;
        const glm::vec3 far = glm::abs(centre) + half;
        const float longer = far.x > far.y ? far.x : far.y;
        const float farthest = longer > far.z ? longer : far.z;
        return {centre, half + box_padding * (farthest > 1 ? farthest : 1)};
    }
};

}  // namespace twinray
