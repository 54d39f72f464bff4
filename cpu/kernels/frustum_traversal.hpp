#pragma once

#include "cpu/kernels/frustum.hpp"
#include "cpu/kernels/stream_traversal.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// Walks the BVH with one test for a whole tile, and looks at single rays only where it reaches a
/// leaf, an oriented node or a box that is small for the frustum.
template <class Leaves>
class FrustumTraversal {
public:
    FrustumTraversal(const BvhView<Leaves>& bvh, const TileRays& rays, RaySet live,
                     Frustum::Heading heading, RayTile& tile)
        : bvh_(bvh),
          rays_(rays),
          tile_(prepared_along(heading.axis, rays, tile)),
          live_(live),
          axis_(heading.axis),
          frustum_(tile, rays, live, heading, bvh.reach) {}

    void run() {
        std::array<Entry, stack_size> stack;
        Entry* top = push_children(bvh_.root, stack.data());
        while (top != stack.data() && live_ != 0) {
            const Entry& entry = *--top;
            if (entry.depth > frustum_.t_max) continue;
            if ((entry.link & leaf_flag) != 0) {
                test_leaf(entry);
            } else if (entry.needs_stream()) {
                traverse_stream(bvh_, entry.link, rays_entering(entry), nullptr, tile_);
                note_hits();
            } else {
                top = push_children(entry.link, top);
            }
        }
    }

    /// Whether the frustum passes every box at which it would look at single rays.
    bool meets_nothing() {
        std::array<Entry, stack_size> stack;
        Entry* top = push_children(bvh_.root, stack.data());
        while (top != stack.data()) {
            const Entry& entry = *--top;
            if ((entry.link & leaf_flag) != 0 || entry.needs_stream()) return false;
            top = push_children(entry.link, top);
        }
        return true;
    }

private:
    static constexpr Query query = Leaves::query;

    struct Entry {
        Link link;
        float depth;
        /// Where the box is.
        Link parent;
        /// The child's number in the low half; in the high half, a bit for each small sibling.
        std::uint32_t child_and_small;

        [[nodiscard]] int child() const { return child_and_small & 0xFFFF; }
        [[nodiscard]] bool needs_stream() const {
            return (child_and_small >> (16 + child()) & 1) != 0 || (link & oriented_flag) != 0;
        }
    };

    static RayTile& prepared_along(int axis, const TileRays& rays, RayTile& tile) {
        for (int g = 0; g < tile_groups; ++g) {
            tile.prepare_triangle_tests(RayGroup{g}, rays[g], flags_of(axis == 0 ? ~0U : 0),
                                        flags_of(axis == 1 ? ~0U : 0));
        }
        return tile;
    }

    Entry* push_children(Link parent, Entry* top) {
        const Node& node = bvh_.nodes[parent];
        const Frustum::Test test = frustum_.test(node);
        const unsigned children = bits_of(test.span.exists());
        bvh_.leaves.observer.test_node(node, 1, children);
        const unsigned small = bits_of(test.small) << 16;
        const auto depth = lanes_of(test.span.enter);
        for_each_in_stack_order<query>(children, test.span.enter, [&](unsigned child) {
            bvh_.prefetch(node.links[child]);
            *top++ = {node.links[child], depth[child], parent, small | child};
        });
        return top;
    }

    RaySet rays_entering(const Entry& entry) {
        // Many frustums meet nothing, and never need this.
        if (!box_tests_prepared_) {
            for (int g = 0; g < tile_groups; ++g) tile_.prepare_box_tests(RayGroup{g}, rays_[g]);
            box_tests_prepared_ = true;
        }
        bvh_.leaves.observer.test_rays(live_, tile_groups);
        return live_ & tile_.entering(Boxes::child_of(bvh_.nodes[entry.parent], entry.child()));
    }

    void test_leaf(const Entry& entry) {
        const auto entering = [&] { return rays_entering(entry); };
        const float z = bvh_.nodes[entry.parent].centre[axis_][entry.child()];
        if (bvh_.leaves.test_in_frustum(entry.link, z, frustum_, entering, tile_)) note_hits();
    }

    void note_hits() {
        if constexpr (query == Query::any_hit) {
            live_ &= ~tile_.found;
        } else if ((live_ & ~tile_.found) == 0) {
            frustum_.shorten(tile_, live_);
        }
    }

    const BvhView<Leaves>& bvh_;
    const TileRays& rays_;
    RayTile& tile_;
    RaySet live_;
    int axis_;
    Frustum frustum_;
    bool box_tests_prepared_ = false;
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
