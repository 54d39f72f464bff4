#pragma once

#include <array>
#include <cstdint>
#include <stop_token>

#include "core/scene/scene.hpp"

namespace twinray::cpu {

/// An index into a wide BVH's nodes or, with `leaf_flag`, into its leaves.
using Link = std::uint32_t;
inline constexpr Link leaf_flag = 1U << 31;

/// As many boxes as the instruction set has lanes. A child that is absent has negative sides, and
/// links to a leaf so that no ray could loop through it.
template <int width>
struct alignas(4 * width) WideNode {
    using Row = std::array<float, width>;

    std::array<Row, 3> centre;
    std::array<Row, 3> half_extent;
    std::array<Link, width> links;
};

/// As many triangles as there are lanes, in falling order of their numbers. Spare lanes hold NaN.
template <int width>
struct alignas(4 * width) WideLeaf {
    using Row = std::array<float, width>;

    /// By axis, then corner: a ray renames the axes by picking rows.
    std::array<std::array<Row, 3>, 3> corners;
    std::array<std::uint32_t, width> triangles;
};

template <int width>
struct WideBvh {
    /// Defined for widths 4, 8 and 16.
    WideBvh(const Scene& scene, const std::stop_token& stop);

    [[nodiscard]] std::size_t bytes() const {
        return nodes.size() * sizeof(WideNode<width>) + leaves.size() * sizeof(WideLeaf<width>);
    }

    /// The root is first.
    BigArray<WideNode<width>> nodes;
    BigArray<WideLeaf<width>> leaves;
    glm::vec3 half_extent;
};

}  // namespace twinray::cpu
