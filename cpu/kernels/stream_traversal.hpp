#pragma once

#include "core/bvh/bvh.hpp"
#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

inline constexpr int stack_size = max_bvh_depth * width;

/// One level's BVH. Its `Leaves` hold triangles or instances. They have the `query`, and
/// `test(link, rays, tile)` and `test_in_frustum`.
template <class Leaves>
struct BvhView {
    const Node* nodes;
    Link root;
    /// The largest size of each coordinate.
    glm::vec3 reach;
    Leaves leaves;

    TWINRAY_SHARED void prefetch(Link link) const {
        if constexpr (Leaves::prefetches) {
            const void* start = (link & leaf_flag) != 0
                                    ? static_cast<const void*>(&leaves.leaf(link))
                                    : &nodes[link];
#pragma GCC unroll 10
            for (std::size_t line = 0; line < sizeof(Leaf); line += 64) {
                Lanes<Floats>::prefetch(static_cast<const char*>(start) + line);
            }
        }
    }
};

/// Calls `put(place, child)` for each of some children, with its place on a stack from 0 up. The
/// nearest is on top, but for shadow rays the farthest: the nearest most often holds only the
/// surface that they leave.
template <Query query, class Put>
TWINRAY_SHARED void stack_children(unsigned children, Floats distance, const Put& put) {
    // The lane's number in the lowest bits makes every key different.
    const SignedWords keys = (bit_cast<SignedWords>(distance) & SignedWords(-width)) |
                             each_lane<std::int32_t>([](int lane) { return lane; });
    const auto key_of = lanes_of(keys);
    for_each_bit(children, [&](int child) {
        const SignedWords key(key_of[child]);
        const unsigned later =
            bits_of(bit_cast<Flags>(query == Query::any_hit ? keys < key : keys > key));
        put(__builtin_popcount(later & children), child);
    });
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

/// Walks a subtree with any set of rays. They share each node's fetch and ordering, but each ray
/// tests all children or triangles by itself, so their directions do not matter.
template <class Leaves>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_stream(const BvhView<Leaves>& bvh, Link root,
                                                       RaySet entering, RayTile& tile) {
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
        if constexpr (query == Query::cost) {
            for_each_bit(rays, [&](std::size_t i) { tile.tests.values[i] += width; });
        }
        if ((entry.link & leaf_flag) != 0) {
            bvh.leaves.test(entry.link, rays, tile);
            continue;
        }
        const Node& node = bvh.nodes[entry.link];
        const Entrants entrants = find_entrants(node, rays, tile);
        const auto low = lanes_of(entrants.low_rays);
        const auto high = lanes_of(entrants.high_rays);
        const auto distance = lanes_of(entrants.distance);
        stack_children<query>(entrants.children(), entrants.distance, [&](int place, int child) {
            bvh.prefetch(node.links[child]);
            top[place] = {RaySet{high[child]} << 32 | low[child], node.links[child],
                          distance[child]};
        });
        top += __builtin_popcount(entrants.children());
    }
}

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
