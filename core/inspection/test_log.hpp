#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>

#include "core/bvh/tolerances.hpp"
#include "core/bvh/triangle_tag.hpp"

namespace twinray {

/// What one ray was tested against, as either engine's traversal notes it down. It starts all zero.
struct TestLog {
    static constexpr std::uint32_t capacity = 4096;
    static constexpr std::uint32_t no_face = ~0U;

    /// The coordinates that tests are made in.
    struct Space {
        /// An index into the pose's transforms.
        std::uint32_t transform;
        /// Whether boxes are in `axes` of their own.
        bool is_turned;
        glm::mat3 axes;
    };

    struct Test {
        /// Which visit to a node or a leaf it is part of, from 1.
        std::uint32_t step;
        /// `no_face` for a box.
        std::uint32_t face;
        PaddedBox box;
        Space space;
        /// Whether the ray entered the box, or has the triangle as its best hit so far.
        bool met;
    };

    Space space;
    std::uint32_t steps;
    std::uint32_t boxes;
    std::uint32_t triangles;
    /// The first ones.
    std::array<Test, capacity> tests;

    TWINRAY_SHARED void add_box(const PaddedBox& box, bool entered) {
        keep({steps, no_face, box, space, entered});
        ++boxes;
    }

    /// Takes the triangle's tag, and the rank of the best hit, if there is one.
    TWINRAY_SHARED void add_triangle(std::uint32_t tag, bool found, std::uint32_t best_rank) {
        const std::uint32_t face = tag & TriangleTag::face;
        keep({steps, face, {}, space, found && face == (best_rank & TriangleTag::face)});
        ++triangles;
    }

private:
    TWINRAY_SHARED void keep(const Test& test) {
        if (boxes + triangles < capacity) tests[boxes + triangles] = test;
    }
};

}  // namespace twinray
