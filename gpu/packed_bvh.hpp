#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <stop_token>

#include <span>
#include <vector>
#include "core/bvh/bvh.hpp"
#include "core/bvh/instance.hpp"
#include "core/scene/scene.hpp"

namespace twinray::gpu {

/// A node's index or, if negative, the complement of the index of a leaf's first triangle or of its
/// instance.
using Link = std::int32_t;

/// Ends a walk; it is also the root of a BVH that holds nothing.
inline constexpr Link no_link = INT32_MIN;

/// Both children of an inner node, in half a cache line.
struct alignas(64) Node {
    std::array<PaddedBox, 2> boxes;
    std::array<Link, 2> links;
};

/// One coordinate of a triangle's three corners. A triangle is three rows, x, y and z, so that a
/// ray renames the axes by the order in which it reads them.
struct alignas(16) TriangleRow {
    static constexpr std::uint32_t last_in_leaf = 1U << 31;

    glm::vec3 corners;
    /// A `TriangleTag`, and `last_in_leaf`.
    std::uint32_t tag;
};

/// Where a box is kept: a node's index, times two, plus the child's number.
using BoxPlace = std::int32_t;

/// BVHs in host memory, laid out for the device.
struct PackedBvhs {
    BigArray<Node> nodes;
    /// Three for each triangle. A TLAS has none.
    BigArray<TriangleRow> rows;
    std::vector<Link> roots;
};

PackedBvhs pack_bvhs(const Scene& scene, std::span<const FaceSet> sets,
                     const std::stop_token& stop);

/// A leaf's link holds the number of its box.
PackedBvhs pack_tlas(std::span<const Bounds> boxes);

/// What refitting needs to climb from the leaves.
struct Ancestry {
    explicit Ancestry(std::span<const Node> nodes);

    std::vector<BoxPlace> leaves;
    /// Each node's own box, or -1 for a root.
    std::vector<BoxPlace> parents;
};

/// One BVH of triangles in device memory, in arrays that it may share with others.
struct PackedBlas {
    const Node* nodes;
    const TriangleRow* rows;
    Link root;
};

using Instance = BlasInstance<PackedBlas>;

/// All that rays are traced against, in device memory.
struct BvhView {
    /// The only BLAS, if it is traced as it is; otherwise its nodes are null.
    PackedBlas flat;
    const Node* tlas;
    Link tlas_root;
    const Instance* instances;
};

}  // namespace twinray::gpu
