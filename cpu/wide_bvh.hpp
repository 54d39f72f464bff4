#pragma once

#include <array>
#include <cstdint>
#include <stop_token>

#include <span>
#include "core/bvh/bvh.hpp"
#include "core/bvh/instance.hpp"
#include "core/scene/deformed_arrays.hpp"
#include "core/scene/scene.hpp"

namespace twinray::cpu {

/// An index into a wide BVH's nodes or, with `leaf_flag`, into its leaves.
using Link = std::uint32_t;
inline constexpr Link leaf_flag = 1U << 31;
/// Marks a node whose boxes, and those below it, are in the axes of a frame of its own.
inline constexpr Link oriented_flag = 1U << 30;

inline constexpr std::uint32_t no_triangle = ~0U;

/// As many boxes as the instruction set has lanes. A child that is absent has negative sides, and
/// links to a leaf so that no ray could loop through it.
template <int width>
struct alignas(4 * width) WideNode {
    using Row = std::array<float, width>;

    std::array<Row, 3> centre;
    std::array<Row, 3> half_extent;
    std::array<Link, width> links;

    [[nodiscard]] TWINRAY_SHARED PaddedBox box(int child) const {
        return {{centre[0][child], centre[1][child], centre[2][child]},
                {half_extent[0][child], half_extent[1][child], half_extent[2][child]}};
    }
};

/// As many triangles as there are lanes. Spare lanes have `no_triangle`, with corners of NaN.
template <int width>
struct alignas(4 * width) WideLeaf {
    using Row = std::array<float, width>;

    /// One coordinate of each corner.
    using Rows = std::array<Row, 3>;
    static constexpr std::uint32_t axis_bytes = sizeof(Rows);

    /// By axis: a ray renames the axes by picking rows.
    std::array<Rows, 3> corners;
    std::array<std::uint32_t, width> tags;

    /// Takes an axis times `axis_bytes`, which keeps that product out of the innermost loop.
    [[nodiscard]] TWINRAY_SHARED const Rows& rows_at(std::uint32_t offset) const {
        return *reinterpret_cast<const Rows*>(reinterpret_cast<const char*>(&corners) + offset);
    }
};

/// One BVH of triangles, in arrays that it may share with others.
template <int width>
struct WideBlas {
    const WideNode<width>* nodes;
    const WideLeaf<width>* leaves;
    /// By node; set only for oriented ones.
    const glm::mat3* frames;
    Link root;
};

/// A BVH for each of some sets of faces. Defined for widths 4, 8 and 16.
template <int width>
class WideForest {
public:
    WideForest(const Scene& scene, std::span<const FaceSet> sets, const std::stop_token& stop);

    [[nodiscard]] WideBlas<width> blas(std::size_t set) const {
        return {nodes_.data(), leaves_.data(), frames_.data(), static_cast<Link>(set)};
    }

    [[nodiscard]] std::size_t bytes() const { return total_bytes(nodes_, leaves_, frames_); }

    /// Follows vertices that have been posed, and turns their faces' normals.
    void refit(const DeformedArrays& arrays);

private:
    /// The roots are first.
    BigArray<WideNode<width>> nodes_;
    BigArray<WideLeaf<width>> leaves_;
    /// Empty if no node is oriented.
    BigArray<glm::mat3> frames_;
    std::size_t roots_;
};

/// A BVH over boxes, with its root first. A leaf's link holds the number of its box.
template <int width>
BigArray<WideNode<width>> build_tlas(std::span<const Bounds> boxes);

/// A scene's first faces, in leaves that belong to no tree.
template <int width>
BigArray<WideLeaf<width>> pack_full_leaves(const Scene& scene, std::size_t faces);

/// All that rays are traced against.
template <int width>
struct WideBvh {
    /// Null if the one instance is traced as it is.
    const WideNode<width>* tlas;
    const BlasInstance<WideBlas<width>>* instances;
    /// The largest size of each coordinate in scene space.
    glm::vec3 reach;
};

}  // namespace twinray::cpu
