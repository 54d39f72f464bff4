#pragma once

#include <array>
#include <cstdint>

#include "core/bvh/instance.hpp"
#include "core/bvh/tolerances.hpp"
#include "core/bvh/triangle_tag.hpp"

namespace twinray::gpu {

// A BVH as the kernels read it. Host and device code both write it.

/// A node's index or, if negative, a `Leaf` or a `FrameChange`.
using Link = std::int32_t;

/// Ends a walk; it is also the root of a BVH that holds nothing.
inline constexpr Link no_link = INT32_MIN;

/// A run of triangle pairs, or one instance.
struct Leaf {
    static constexpr unsigned longest = 4;

    unsigned first;
    unsigned count;

    TWINRAY_SHARED static bool is(Link link) { return static_cast<unsigned>(link) >= 3U << 30; }

    TWINRAY_SHARED static Leaf of(Link link) {
        const auto bits = static_cast<unsigned>(~link);
        return {bits / longest, bits % longest + 1};
    }

    [[nodiscard]] TWINRAY_SHARED Link link() const {
        return ~static_cast<Link>(first * longest + count - 1);
    }
};

/// Goes into an oriented subtree, or back to its axes after one within it.
struct FrameChange {
    unsigned frame;
    bool enters;

    TWINRAY_SHARED static bool is(Link link) { return link > no_link && link < -(1 << 30); }

    TWINRAY_SHARED static FrameChange of(Link link) {
        const auto bits = static_cast<unsigned>(link - no_link - 1);
        return {bits / 2, bits % 2 != 0};
    }

    [[nodiscard]] TWINRAY_SHARED Link link() const {
        return no_link + 1 + static_cast<Link>(2 * frame + (enters ? 1 : 0));
    }
};

/// The axes of an oriented subtree. The first frame of all is the identity.
struct alignas(16) Frame {
    glm::mat3 rotation;
    Link root;
    /// The `FrameChange` back to the axes around it.
    Link way_back;
};

/// Both children of an inner node, in half a cache line. Coarser boxes would be smaller, but rays
/// that leave a wall would start inside them.
struct alignas(64) Node {
    std::array<PaddedBox, 2> boxes;
    std::array<Link, 2> links;
};

using Corners = std::array<glm::vec3, 3>;

/// Triangles a b c and a c d, which are tested together. A lone one has d = c.
struct alignas(64) TrianglePair {
    static constexpr std::uint32_t no_tag = ~0U;

    struct Half {
        /// A `TriangleTag`.
        std::uint32_t tag;
        /// Which of the face's own corners is a.
        std::uint32_t first_corner;
    };

    /// x, y and z of the four corners, so that a ray renames the axes by the order in which it
    /// reads them.
    std::array<glm::vec4, 3> rows;
    std::array<Half, 2> halves;

    TWINRAY_SHARED static TrianglePair lone(std::uint32_t tag, const Corners& corners) {
        TrianglePair pair{{}, {{{tag, 0}, {no_tag, 0}}}};
        pair.set_corners(corners, corners[2]);
        return pair;
    }

    /// Adds a second triangle to a lone one, if `same(i, j)` says that they share an edge in
    /// opposite directions: that corner i of the first is corner j of the second.
    template <class Same>
    TWINRAY_SHARED bool join(const Corners& first, std::uint32_t tag, const Corners& second,
                             const Same& same) {
        for (unsigned i = 0; i < 3; ++i) {
            for (unsigned j = 0; j < 3; ++j) {
                if (!same(i, j) || !same((i + 2) % 3, (j + 1) % 3)) continue;
                halves = {{{halves[0].tag, i}, {tag, j}}};
                set_corners(first, second[(j + 2) % 3]);
                return true;
            }
        }
        return false;
    }

    /// Takes the first face's corners in its own order.
    TWINRAY_SHARED void set_corners(const Corners& first, const glm::vec3& d) {
        const unsigned i = halves[0].first_corner;
        const glm::vec3 a = first[i];
        const glm::vec3 b = first[(i + 1) % 3];
        const glm::vec3 c = first[(i + 2) % 3];
        rows = {glm::vec4(a.x, b.x, c.x, d.x), {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
    }
};

/// One BVH of triangles in device memory, in arrays that it may share with others.
struct PackedBlas {
    const Node* nodes;
    const TrianglePair* pairs;
    /// Null if no subtree is oriented.
    const Frame* frames;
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
