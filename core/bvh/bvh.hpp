#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <stop_token>

#include <vector>
#include "core/bvh/tolerances.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

/// No leaf lies deeper than this, which bounds every traversal stack.
inline constexpr int max_bvh_depth = 60;

struct BvhNode {
    glm::vec3 low;
    /// An inner node's children are `first` and `first + 1`; a leaf's primitives start here.
    std::uint32_t first;
    glm::vec3 high;
    /// A leaf's primitives, 0 for an inner node, or `oriented` and the number of a frame.
    std::uint32_t count;

    static constexpr std::uint32_t oriented = 1U << 31;

    [[nodiscard]] bool is_leaf() const { return count != 0 && count < oriented; }

    /// Such a node has one child, `first`. That box and all below it are in the axes of a frame.
    /// Only box tests take a turned ray, so the BVH stays watertight.
    [[nodiscard]] bool is_oriented() const { return count >= oriented; }
    [[nodiscard]] std::uint32_t frame() const { return count - oriented; }

    [[nodiscard]] PaddedBox padded() const { return PaddedBox::around(low, high); }
};

/// A binary bounding volume hierarchy, which each engine packs into its own layout. A long triangle
/// may be in several leaves; of identical triangles, only the last may be left.
struct Bvh {
    /// The root is first. Both arrays have unused places.
    BigArray<BvhNode> nodes;
    BigArray<std::uint32_t> primitives;
    /// Rotations from the geometry's own axes, whichever frame the node itself is in.
    std::vector<glm::mat3> frames;

    [[nodiscard]] std::span<const std::uint32_t> primitives_of(const BvhNode& leaf) const {
        return {&primitives[leaf.first], leaf.count};
    }
};

/// What tracing costs an engine, for the surface area heuristic.
struct SahCosts {
    /// Triangles tested at once, a power of two. Their test is the unit of cost.
    std::uint32_t block = 1;
    std::uint32_t max_leaf = 1;
    float node = 1;
    /// Triangles are cut only where boxes overlap by this share of the scene's area. A wide BVH,
    /// which tests many at once, gains less from it.
    float least_overlap = 1e-5F;
    /// The fewest triangles that may get axes of their own, or 0 for none.
    std::uint32_t fewest_oriented = 0;
};

/// The faces that one BVH holds; at least one.
struct FaceSet {
    std::vector<IndexRange> ranges = {};
    /// Whether the BVH will be refitted, which needs each face in exactly one leaf.
    bool deforms = false;

    [[nodiscard]] std::size_t size() const;
};

/// Builds a BVH for each set, in parallel, by binned SAH with spatial splits (Stich, Friedrich and
/// Dietrich 2009). Their shapes do not depend on the number of threads.
std::vector<Bvh> build_bvhs(const Scene& scene, std::span<const FaceSet> sets,
                            const SahCosts& costs, const std::stop_token& stop = {});

/// A BVH with one of the boxes in each leaf. There must be at least one.
Bvh build_bvh(std::span<const Bounds> boxes);

}  // namespace twinray
