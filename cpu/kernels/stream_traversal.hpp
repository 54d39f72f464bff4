#pragma once

#include "core/bvh/bvh.hpp"
#include "cpu/kernels/observers.hpp"
#include "cpu/kernels/ray_bounds.hpp"
#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

inline constexpr int stack_size = max_bvh_depth * width;

/// One level's BVH. Its `Leaves` hold triangles or instances. They have the `query`, an `observer`,
/// and `test(link, rays, tile)` and `test_in_frustum`.
template <class Leaves>
struct BvhView {
    const Node* nodes;
    Link root;
    /// The largest size of each coordinate.
    glm::vec3 reach;
    Leaves leaves;
    const glm::mat3* frames = nullptr;

    TWINRAY_SHARED void prefetch(Link link) const {
        if constexpr (Leaves::prefetches) {
            const void* start = (link & leaf_flag) != 0
                                    ? static_cast<const void*>(&leaves.leaf(link))
                                    : &nodes[link & ~oriented_flag];
#pragma GCC unroll 10
            for (std::size_t line = 0; line < sizeof(Leaf); line += 64) {
                Lanes<Floats>::prefetch(static_cast<const char*>(start) + line);
            }
        }
    }
};

/// Calls `visit(child)` for each of some children, in the order for pushing them on a stack: the
/// nearest last. Sorting does not pay for shadow rays, most of which visit every box on their way.
template <Query query, class Visit>
TWINRAY_SHARED void for_each_in_stack_order(unsigned children, Floats distance,
                                            const Visit& visit) {
    if constexpr (query == Query::any_hit) return for_each_bit(children, visit);
    constexpr int child_bits = 4;
    // The lane's number in the lowest bits makes every key different.
    const SignedWords keys = (bit_cast<SignedWords>(distance) & SignedWords(-width)) |
                             each_lane<std::int32_t>([](int lane) { return lane; });
    const auto key_of = lanes_of(keys);
    std::uint64_t order = 0;
    for_each_bit(children, [&](std::uint64_t child) {
        const SignedWords key(key_of[child]);
        const unsigned earlier = bits_of(bit_cast<Flags>(keys > key));
        order |= child << (child_bits * __builtin_popcount(earlier & children));
    });
    for (; children != 0; children &= children - 1, order >>= child_bits) visit(order % width);
}

/// Which rays enter each of a node's children, and where the first of them does.
struct Entrants {
    Words low_rays;
    Words high_rays;
    Floats distance;

    [[nodiscard]] TWINRAY_SHARED unsigned children() const {
        return bits_of(distance < Floats(unlimited_distance));
    }
};

TWINRAY_SHARED Entrants find_entrants(const Node& node, RaySet rays, const RayTile& tile) {
    // Entry 32 + i is ray i's bit in the low word, and entry i its bit in the high word.
    static constexpr auto bit_table = [] {
        std::array<std::uint32_t, tile_rays + 32> bits{};
        for (int i = 0; i < 32; ++i) bits[32 + i] = 1U << i;
        return bits;
    }();
    const Boxes boxes = Boxes::children_of(node);
    Words low(0U);
    Words high(0U);
    Floats distance(unlimited_distance);
    for_each_bit(rays, [&](std::size_t i) {
        const Span span = tile.span(OneRay{i}, boxes);
        const Flags enters = span.exists();
        low = with_bits(low, enters, bit_table[32 + i]);
        high = with_bits(high, enters, bit_table[i]);
        distance = nearer_where(enters, distance, span.enter);
    });
    return {low, high, distance};
}

/// Fewer rays than this are quicker to test one by one than by their `RayBounds`.
inline constexpr int fewest_in_bounds = 16;

template <class Leaves>
void traverse_oriented(const BvhView<Leaves>& bvh, Link root, RaySet entering, RayTile& tile);

/// Walks a subtree with any set of rays. They share each node's fetch and ordering, but each ray
/// tests all children or triangles by itself, so their directions do not matter. Where `bounds`,
/// which may be null, rule out most children, groups of rays test the rest instead.
template <class Leaves>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_stream(const BvhView<Leaves>& bvh, Link root,
                                                       RaySet entering, const RayBounds* bounds,
                                                       RayTile& tile) {
    constexpr Query query = Leaves::query;
    struct Entry {
        RaySet rays;
        Link link;
        float distance;
    };
    std::array<Entry, stack_size> stack;
    Entry* top = stack.data();
    *top++ = {entering, root, 0};
    while (top != stack.data()) {
        const Entry entry = *--top;
        RaySet rays = entry.rays;
        if constexpr (query == Query::any_hit) {
            rays &= ~tile.found;
        } else if ((rays & tile.found) != 0) {
            rays &= rays_where(
                [&](int g) { return tile.t_max[RayGroup{g}] >= Floats(entry.distance); });
        }
        if (rays == 0) continue;
        if ((entry.link & oriented_flag) != 0) {
            traverse_oriented(bvh, entry.link & ~oriented_flag, rays, tile);
            continue;
        }
        if constexpr (query == Query::cost) {
            for_each_bit(rays, [&](std::size_t i) { tile.tests.values[i] += width; });
        }
        if ((entry.link & leaf_flag) != 0) {
            bvh.leaves.test(entry.link, rays, tile);
            continue;
        }
        const Node& node = bvh.nodes[entry.link];
        if (bounds != nullptr && __builtin_popcountll(rays) >= fewest_in_bounds) {
            const Span span = bounds->span(Boxes::children_of(node));
            const unsigned children = bits_of(span.exists());
            bvh.leaves.observer.test_node(node, 1, children);
            const int group_tests = tile_groups * __builtin_popcount(children);
            if (3 * group_tests <= 4 * __builtin_popcountll(rays)) {
                const auto distance = lanes_of(span.enter);
                for_each_in_stack_order<query>(children, span.enter, [&](int child) {
                    bvh.prefetch(node.links[child]);
                    bvh.leaves.observer.test_rays(rays, tile_groups);
                    *top++ = {rays & tile.entering(Boxes::child_of(node, child)), node.links[child],
                              distance[child]};
                });
                continue;
            }
        }
        const Entrants entrants = find_entrants(node, rays, tile);
        bvh.leaves.observer.test_node(node, __builtin_popcountll(rays), entrants.children());
        const auto low = lanes_of(entrants.low_rays);
        const auto high = lanes_of(entrants.high_rays);
        const auto distance = lanes_of(entrants.distance);
        for_each_in_stack_order<query>(entrants.children(), entrants.distance, [&](int child) {
            bvh.prefetch(node.links[child]);
            *top++ = {RaySet{high[child]} << 32 | low[child], node.links[child], distance[child]};
        });
    }
}

/// Turns the rays into a node's frame for the box tests below it, and back.
template <class Leaves>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_oriented(const BvhView<Leaves>& bvh, Link root,
                                                         RaySet entering, RayTile& tile) {
    const glm::mat3& frame = bvh.frames[root];
    const auto turned = [&](const Vec3<Floats>& v) {
        return Vec3<Floats>(frame[0]) * v.x + Vec3<Floats>(frame[1]) * v.y +
               Vec3<Floats>(frame[2]) * v.z;
    };
    const unsigned groups = groups_with(entering);
    std::array<Slabs<Floats>, tile_groups> outer;
    for_each_bit(groups, [&](int g) {
        const Ray<Floats>& ray = (*tile.source)[g];
        outer[g] = tile.slabs(RayGroup{g});
        tile.set_slabs(RayGroup{g}, Slabs<Floats>::of(turned(ray.origin), turned(ray.direction)));
    });
    bvh.leaves.observer.in_axes(frame,
                                [&] { traverse_stream(bvh, root, entering, nullptr, tile); });
    for_each_bit(groups, [&](int g) { tile.set_slabs(RayGroup{g}, outer[g]); });
}

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
