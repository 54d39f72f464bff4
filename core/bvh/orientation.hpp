#pragma once

#include <optional>

#include <bit>
#include "core/bvh/split.hpp"

namespace twinray::bvh {

// Slanting slivers fill little of their axis-aligned boxes. Where many run the same way, their
// subtree gets axes of its own.

/// The sum of the areas of some references' boxes: in proportion to how many a ray meets.
float total_area(References references);

/// Judges a change that leaves some share of a subtree's total area.
struct TurningGain {
    /// The leaf tests of a ray that enters the subtree, as it is.
    float tests;
    std::size_t references;

    /// Turning a ray costs a few tests, and cutting triangles would save some of them anyway.
    [[nodiscard]] bool pays_for_turning(float left) const {
        return left < 0.65F && tests * (1 - left) > 2;
    }

    /// Parts that differ in direction overlap in space, so a ray goes down both.
    [[nodiscard]] bool pays_for_parting(float left) const {
        constexpr float tests_per_level = 10;
        return left < 0.8F && tests * (1 - left) >
                                  tests_per_level * static_cast<float>(std::bit_width(references));
    }
};

struct Orientation {
    /// From the geometry's own axes.
    glm::mat3 rotation;
    /// The estimated share of the area that is left if all references turn, and if only those turn
    /// that gain by it.
    float left_of_all;
    float left_of_best;
};

/// The best of a few frames that follow the references' triangles. `area` is their total.
Orientation find_orientation(const Triangles& triangles, References references, float area);

/// Writes each reference as it is under another rotation.
void reorient(const Triangles& triangles, References references, const glm::mat3& rotation,
              Reference* out);

}  // namespace twinray::bvh
