#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <stop_token>

#include "core/scene/scene.hpp"

namespace twinray::gpu {

/// A node's index or, if negative, the complement of the index of a leaf's first triangle.
using Link = std::int32_t;

/// Both children of an inner node, in half a cache line.
struct alignas(64) Node {
    struct Box {
        glm::vec3 centre;
        glm::vec3 half_extent;
    };

    std::array<Box, 2> boxes;
    std::array<Link, 2> links;
};

/// One coordinate of a triangle's three corners. A triangle is three rows, x, y and z, so that a
/// ray renames the axes by the order in which it reads them.
struct alignas(16) TriangleRow {
    static constexpr std::uint32_t last_in_leaf = 1U << 31;

    glm::vec3 corners;
    /// The triangle's number, and `last_in_leaf`.
    std::uint32_t tag;
};

struct PackedBvh {
    /// The root is first.
    BigArray<Node> nodes;
    BigArray<TriangleRow> rows;
};

PackedBvh pack_bvh(const Scene& scene, const std::stop_token& stop);

/// A packed BVH in device memory.
struct BvhView {
    const Node* nodes;
    const TriangleRow* rows;
};

}  // namespace twinray::gpu
