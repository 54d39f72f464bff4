#include "cpu/kernels/tile_tracer.hpp"

#include "core/shading/section.hpp"
#include "cpu/kernels/frustum_traversal.hpp"
#include "cpu/kernels/triangle_leaves.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {
namespace {

/// Fewer rays than this do not repay the making of a frustum.
constexpr int fewest_in_frustum = 12;

using Instance = BlasInstance<WideBlas<width>>;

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
        if (lanes_in_group(live, g) == 0) continue;
        const auto [along_x, along_y] = fastest_axis(rays[g].direction);
        tile.prepare_triangle_tests(RayGroup{g}, rays[g], along_x, along_y);
        tile.prepare_box_tests(RayGroup{g}, rays[g]);
    }
    if (!shares_tests || __builtin_popcountll(live) < fewest_in_bounds)
        return traverse_stream(bvh, bvh.root, live, nullptr, tile);
    const RayBounds bounds(rays, live);
    traverse_stream(bvh, bvh.root, live, &bounds, tile);
}

template <Query query, bool filtered>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_triangles(const Instance& instance,
                                                          const FrameParams& frame, Sight sight,
                                                          const TileRays& rays, RaySet live,
                                                          RayTile& tile) {
    for (int g = 0; filtered && g < tile_groups; ++g) {
        tile.passed_rank.set(RayGroup{g}, rays[g].passed.rank);
        tile.passed_until.set(RayGroup{g}, rays[g].passed.until);
    }
    const auto& [nodes, leaves, frames, root] = instance.blas;
    traverse<TriangleLeaves<query, filtered>>(
        {nodes,
         root,
         instance.reach,
         {leaves, frame, sight, frame.tie_within(instance.transform)},
         frames},
        rays, live, tile);
}

/// Takes rays in the instance's own space.
template <Query query>
void traverse_blas(const Instance& instance, const FrameParams& frame, Sight sight,
                   const TileRays& rays, RaySet live, RayTile& tile) {
    if (frame.filters_hits())
        return traverse_triangles<query, true>(instance, frame, sight, rays, live, tile);
    traverse_triangles<query, false>(instance, frame, sight, rays, live, tile);
}

/// The leaves of the top-level BVH. Rays that reach one are traced through its BLAS in a tile of
/// their own, and their hits are weighed against those in other instances.
template <Query asked>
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
        traverse_blas<query>(instance, frame, sight, local, live, inner);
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

template <Query query>
[[gnu::noinline]] TWINRAY_FLATTEN void traverse_tlas(const WideBvh<width>& bvh,
                                                     const FrameParams& frame, Sight sight,
                                                     const TileRays& rays, RaySet live,
                                                     RayTile& tile, TileHits& hits) {
    RayTile inner;
    Column<std::uint32_t> transforms{};
    traverse<InstanceLeaves<query>>(
        {bvh.tlas, 0, bvh.reach, {bvh.instances, frame, sight, rays, inner, transforms}}, rays,
        live, tile);
    for (int g = 0; g < tile_groups; ++g) hits[g].transform = transforms[RayGroup{g}];
}

template <Query query>
void report(const RayTile& tile, RayGroup group, float tie, Hit<Floats>& hit) {
    const Floats zero(0.0F);
    hit.found = flags_of(lanes_in_group(tile.found, group.index));
    hit.triangle = select_int<Floats>(hit.found, tile.rank[group] & Words(TriangleTag::face), 0U);
    if constexpr (query == Query::any_hit) return;
    hit.distance =
        query == Query::cost ? tile.tests[group] : select(hit.found, tile.t_max[group] - tie, zero);
    hit.u = select(hit.found, tile.u[group], zero);
    hit.v = select(hit.found, tile.v[group], zero);
}

/// For a walk that ends at the first leaf.
struct NoLeaves {
    static constexpr Query query = Query::closest_hit;
    static constexpr bool prefetches = false;
};

}  // namespace

template <Query query>
void TileTracer::trace(const TileRays& rays, TileHits& hits, Sight sight) {
    frame_.section.exists ? trace_cut<query>(rays, hits, sight)
                          : trace_whole<query>(rays, hits, sight);
}

template <Query query>
[[gnu::noinline]] TWINRAY_FLATTEN void TileTracer::trace_cut(const TileRays& rays, TileHits& hits,
                                                             Sight sight) {
    trace_section<query>(frame_, rays, hits, sight,
                         [this](auto&&... asked) { trace_whole<query>(asked...); });
}

template <Query query>
[[gnu::noinline]] TWINRAY_FLATTEN void TileTracer::trace_whole(const TileRays& rays, TileHits& hits,
                                                               Sight sight) {
    const RaySet live = rays_where([&](int g) { return rays[g].live; });
    rays_traced_ += __builtin_popcountll(live);
    if (bvh_.tlas != nullptr) {
        traverse_tlas<query>(bvh_, frame_, sight, rays, live, tile_, hits);
    } else {
        traverse_blas<query>(bvh_.instances[0], frame_, sight, rays, live, tile_);
        for (int g = 0; query != Query::any_hit && g < groups; ++g) hits[g].transform = 0U;
    }
    for (int g = 0; g < groups; ++g)
        report<query>(tile_, RayGroup{g}, frame_.tie_distance, hits[g]);
}

TWINRAY_FLATTEN bool TileTracer::is_clear_between(const Ray<Floats>& corners) {
    TileRays rays;
    rays.fill(corners);
    BvhView<NoLeaves> top{bvh_.tlas, 0, bvh_.reach, {}};
    if (bvh_.tlas == nullptr)
        top = {bvh_.instances[0].blas.nodes, bvh_.instances[0].blas.root, bvh_.reach, {}};
    Frustum::Heading heading{};
    return Frustum::find_heading(rays, ~RaySet{0}, heading) &&
           FrustumTraversal(top, rays, ~RaySet{0}, heading, tile_).meets_nothing();
}

template void TileTracer::trace<Query::closest_hit>(const TileRays&, TileHits&, Sight);
template void TileTracer::trace<Query::any_hit>(const TileRays&, TileHits&, Sight);
template void TileTracer::trace<Query::cost>(const TileRays&, TileHits&, Sight);

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
