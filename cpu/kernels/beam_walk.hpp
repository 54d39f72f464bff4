#pragma once

#include "cpu/kernels/beam.hpp"
#include "cpu/kernels/stream.hpp"

namespace twinray::cpu::inline TWINRAY_ISA {

/// Walks the tree with one test for a whole tile, and looks at single rays only where it reaches a
/// leaf or a box that is small for the beam.
template <Query query>
class BeamWalk {
public:
    BeamWalk(const TreeView& tree, const TileRays& rays, RaySet live, Beam::Heading heading,
             RayTile& tile)
        : tree_(tree),
          rays_(rays),
          tile_(prepared_along(heading.axis, rays, tile)),
          live_(live),
          axis_(heading.axis),
          beam_(tile, rays, heading, tree.half_extent) {}

    void run() {
        std::array<Entry, stack_size> stack;
        Entry* top = push_children(tree_.nodes[0], stack.data());
        while (top != stack.data() && live_ != 0) {
            const Entry entry = *--top;
            if (entry.depth > beam_.reach) continue;
            const Link link = entry.parent->links[entry.child];
            if ((link & leaf_flag) == 0 && !entry.small) {
                top = push_children(tree_.nodes[link], top);
            } else if (const RaySet rays = rays_entering(entry); rays != 0) {
                leave_beam(link, rays);
            }
        }
    }

private:
    struct Entry {
        const Node* parent;
        std::uint16_t child;
        bool small;
        float depth;
    };

    static RayTile& prepared_along(int axis, const TileRays& rays, RayTile& tile) {
        for (int g = 0; g < tile_groups; ++g) {
            tile.prepare_triangle_tests(RayGroup{g}, rays[g], Flags(axis == 0), Flags(axis == 1));
        }
        return tile;
    }

    Entry* push_children(const Node& node, Entry* top) {
        count_tests<query>(live_, tile_);
        const Beam::Test test = beam_.test(node);
        const unsigned children = bits_of(test.span.exists());
        const unsigned small = bits_of(test.small);
        const auto depth = lanes_of(test.span.enter);
        farthest_first(children, test.span.enter, [&](int place, int child) {
            tree_.prefetch(node.links[child]);
            top[place] = {&node, static_cast<std::uint16_t>(child), (small >> child & 1) != 0,
                          depth[child]};
        });
        return top + __builtin_popcount(children);
    }

    RaySet rays_entering(const Entry& entry) {
        // Many beams meet nothing, and never need this.
        if (!box_tests_prepared_) {
            for (int g = 0; g < tile_groups; ++g) tile_.prepare_box_tests(RayGroup{g}, rays_[g]);
            box_tests_prepared_ = true;
        }
        const Boxes box = Boxes::child_of(*entry.parent, entry.child);
        return live_ & rays_where([&](int g) { return tile_.span(RayGroup{g}, box).exists(); });
    }

    void leave_beam(Link link, RaySet rays) {
        if ((link & leaf_flag) != 0) {
            test_leaf(tree_.leaf(link), rays);
        } else {
            walk_stream<query>(tree_, link, rays, tile_);
        }
        if constexpr (query == Query::blocker) {
            live_ &= ~tile_.found;
        } else if ((live_ & ~tile_.found) == 0) {
            beam_.shorten(tile_, live_);
        }
    }

    /// Fills the lanes with rays or with triangles, whichever takes fewer tests.
    void test_leaf(const Leaf& leaf, RaySet rays) {
        count_tests<query>(rays, tile_);
        const int ray_count = __builtin_popcountll(rays);
        if (ray_count > width) {
            const unsigned triangles = beam_.triangles_touched(leaf);
            int group_count = 0;
            for (int g = 0; g < tile_groups; ++g) group_count += lanes_in_group(rays, g) != 0;
            if (__builtin_popcount(triangles) * group_count < ray_count * 3 / 2) {
                return test_group_by_group<query>(leaf, triangles, axis_, rays, tile_);
            }
        }
        test_ray_by_ray<query>(leaf, rays, tile_);
    }

    const TreeView& tree_;
    const TileRays& rays_;
    RayTile& tile_;
    RaySet live_;
    int axis_;
    Beam beam_;
    bool box_tests_prepared_ = false;
};

}  // namespace twinray::cpu::inline TWINRAY_ISA
