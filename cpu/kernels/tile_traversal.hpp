#pragma once

// A tile's way through both levels of the BVH.

#include "cpu/kernels/frustum_traversal.hpp"
#include "cpu/kernels/triangle_leaves.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// Fewer rays than this do not repay the making of a frustum.
inline constexpr int fewest_in_frustum = 12;

using Instance = BlasInstance<WideBlas<width>>;

/// What holds for the whole of a query.
template <class AnyObserver>
struct TraceContext {
    const FrameParams& frame;
    Sight sight;
    [[no_unique_address]] AnyObserver observer;
};

/// Leaves each ray's best hit in the tile.
template <class Leaves>
void traverse(const BvhView<Leaves>& bvh, const TileRays& rays, RaySet live, RayTile& tile) {
    tile.source = &rays;
    tile.found = 0;
    if constexpr (Leaves::query == Query::cost) tile.tests = {};
    Frustum::Heading heading{};
    // Tests of a frustum or of bounds belong to no one ray, so the heat map does without.
    constexpr bool shares_tests = Leaves::query != Query::cost;
    if (shares_tests && __builtin_popcountll(live) >= fewest_in_frustum &&
        Frustum::find_heading(rays, live, heading)) {
        return FrustumTraversal(bvh, rays, live, heading, tile).run();
    }
    for (int g = 0; g < tile_groups; ++g) {
        if (lanes_in_group(live, g) != 0) tile.prepare_lone_tests(RayGroup{g}, rays[g]);
    }
    if (!shares_tests || __builtin_popcountll(live) < fewest_in_bounds)
        return traverse_stream(bvh, bvh.root, live, nullptr, tile);
    const RayBounds bounds(rays, live);
    traverse_stream(bvh, bvh.root, live, &bounds, tile);
}

template <Query query, bool filtered, class AnyObserver>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_triangles(const Instance& instance,
                                                          const TraceContext<AnyObserver>& context,
                                                          const TileRays& rays, RaySet live,
                                                          RayTile& tile) {
    for (int g = 0; filtered && g < tile_groups; ++g) {
        tile.passed_rank.set(RayGroup{g}, rays[g].passed.rank);
        tile.passed_until.set(RayGroup{g}, rays[g].passed.until);
    }
    const auto& [nodes, leaves, frames, root] = instance.blas;
    traverse<TriangleLeaves<query, filtered, AnyObserver>>(
        {nodes,
         root,
         instance.reach,
         {leaves, context.frame, context.sight, context.frame.tie_within(instance.transform),
          context.observer},
         frames},
        rays, live, tile);
}

/// Takes rays in the instance's own space.
template <Query query, class AnyObserver>
void traverse_blas(const Instance& instance, const TraceContext<AnyObserver>& context,
                   const TileRays& rays, RaySet live, RayTile& tile) {
    // An observed traversal is compiled only in the form that serves every frame.
    constexpr bool always_filters = !std::is_same_v<AnyObserver, Unobserved>;
    if (context.frame.filters_hits())
        return traverse_triangles<query, true>(instance, context, rays, live, tile);
    traverse_triangles<query, always_filters>(instance, context, rays, live, tile);
}

/// The leaves of the top-level BVH. Rays that reach one are traced through its BLAS in a tile of
/// their own, and their hits are weighed against those in other instances.
template <Query asked, class AnyObserver>
struct InstanceLeaves {
    static constexpr Query query = asked;
    static constexpr bool prefetches = false;

    const Instance* instances;
    const FrameParams& frame;
    Sight sight;
    const TileRays& rays;
    RayTile& inner;
    /// That of each ray's best hit.
    Column<std::uint32_t>& transforms;
    [[no_unique_address]] AnyObserver observer;

    [[gnu::noinline]] TWINRAY_FLATTEN void test(Link link, RaySet entering, RayTile& tile) const {
        const Instance& instance = instances[link & ~leaf_flag];
        TileRays local;
        std::array<SceneDistance<Floats>, tile_groups> to_scene;
        for (int g = 0; g < tile_groups; ++g) {
            Ray<Floats> ray = rays[g];
            ray.t_max = tile.t_max[RayGroup{g}];
            ray.live = flags_of(lanes_in_group(entering, g));
            if (any(ray.live)) to_scene[g] = enter_instance(ray, frame.scene.transforms, instance);
            local[g] = ray;
        }
        const RaySet live = rays_where([&](int g) { return local[g].live; });
        if (live == 0) return;
        observer.in_instance(instance.transform, [&] {
            traverse_blas<query>(instance, TraceContext<AnyObserver>{frame, sight, observer}, local,
                                 live, inner);
        });
        for (int g = 0; query == Query::cost && g < tile_groups; ++g) {
            tile.tests.set(RayGroup{g}, tile.tests[RayGroup{g}] + inner.tests[RayGroup{g}]);
        }
        for_each_bit(groups_with(inner.found),
                     [&](int g) { keep_better(RayGroup{g}, instance, to_scene[g], tile); });
    }

    template <class Entering>
    bool test_in_frustum(Link link, float /*z*/, Frustum& /*frustum*/, const Entering& entering,
                         RayTile& tile) const {
        const RaySet entrants = entering();
        if (entrants != 0) test(link, entrants, tile);
        return entrants != 0;
    }

private:
    void keep_better(RayGroup group, const Instance& instance,
                     const SceneDistance<Floats>& to_scene, RayTile& tile) const {
        Flags better = flags_of(lanes_in_group(inner.found, group.index));
        if constexpr (query != Query::any_hit) {
            const Floats distance =
                to_scene(inner.t_max[group] - frame.tie_within(instance.transform));
            better = better && replaces(distance, inner.rank[group], tile.t_max[group],
                                        tile.rank[group], frame.tie_distance);
            tile.t_max.set(group, select(better, distance + frame.tie_distance, tile.t_max[group]));
            tile.u.set(group, select(better, inner.u[group], tile.u[group]));
            tile.v.set(group, select(better, inner.v[group], tile.v[group]));
            transforms.set(group,
                           select_int<Floats>(better, instance.transform, transforms[group]));
        }
        tile.rank.set(group, select_int<Floats>(better, inner.rank[group], tile.rank[group]));
        tile.found |= RaySet{bits_of(better)} << (group.index * width);
    }
};

template <Query query, class AnyObserver>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_tlas(const WideBvh<width>& bvh,
                                                     const TraceContext<AnyObserver>& context,
                                                     const TileRays& rays, RaySet live,
                                                     RayTile& tile, TileHits& hits) {
    RayTile inner;
    Column<std::uint32_t> transforms{};
    traverse<InstanceLeaves<query, AnyObserver>>(
        {bvh.tlas,
         0,
         bvh.reach,
         {bvh.instances, context.frame, context.sight, rays, inner, transforms, context.observer}},
        rays, live, tile);
    for (int g = 0; g < tile_groups; ++g) hits[g].transform = transforms[RayGroup{g}];
}

/// Leaves each ray's best hit in the tile, and the transforms of those in `hits`.
template <Query query, class AnyObserver>
TWINRAY_SHARED void traverse_scene(const WideBvh<width>& bvh,
                                   const TraceContext<AnyObserver>& context, const TileRays& rays,
                                   RaySet live, RayTile& tile, TileHits& hits) {
    if (bvh.tlas != nullptr) return traverse_tlas<query>(bvh, context, rays, live, tile, hits);
    traverse_blas<query>(bvh.instances[0], context, rays, live, tile);
    for (int g = 0; query != Query::any_hit && g < tile_groups; ++g) hits[g].transform = 0U;
}

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
