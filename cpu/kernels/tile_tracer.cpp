#include "cpu/kernels/tile_tracer.hpp"

#include "cpu/kernels/frustum_traversal.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {
namespace {

/// Fewer rays than this do not repay the making of a frustum.
constexpr int fewest_in_frustum = 12;

template <Query query>
void trace_as_stream(const BvhView& bvh, const TileRays& rays, RaySet live, RayTile& tile) {
    for (int g = 0; g < tile_groups; ++g) {
        if (lanes_in_group(live, g) == 0) continue;
        const auto [along_x, along_y] = fastest_axis(rays[g].direction);
        tile.prepare_triangle_tests(RayGroup{g}, rays[g], along_x, along_y);
        tile.prepare_box_tests(RayGroup{g}, rays[g]);
    }
    traverse_stream<query>(bvh, 0, live, tile);
}

template <Query query>
void report(const RayTile& tile, RayGroup group, Hit<Floats>& hit) {
    const Floats zero(0.0F);
    hit.found = flags_of(lanes_in_group(tile.found, group.index));
    hit.triangle = select_int<Floats>(hit.found, tile.triangle[group], 0U);
    if constexpr (query == Query::any_hit) return;
    hit.distance = query == Query::cost ? tile.tests[group]
                                        : select(hit.found, tile.t_max[group] - tie_distance, zero);
    hit.u = select(hit.found, tile.u[group], zero);
    hit.v = select(hit.found, tile.v[group], zero);
}

}  // namespace

template <Query query>
TWINRAY_FLATTEN void TileTracer::trace(const TileRays& rays, TileHits& hits) {
    const RaySet live = rays_where([&](int g) { return rays[g].live; });
    rays_traced_ += __builtin_popcountll(live);
    tile_.found = 0;
    if constexpr (query == Query::cost) tile_.tests = {};
    Frustum::Heading heading{};
    // A frustum's tests belong to no one ray, so the heat map does without.
    if (query != Query::cost && __builtin_popcountll(live) >= fewest_in_frustum &&
        Frustum::find_heading(rays, live, heading)) {
        FrustumTraversal<query>(bvh_, rays, live, heading, tile_).run();
    } else {
        trace_as_stream<query>(bvh_, rays, live, tile_);
    }
    for (int g = 0; g < groups; ++g) report<query>(tile_, RayGroup{g}, hits[g]);
}

TWINRAY_FLATTEN bool TileTracer::is_clear_between(const Ray<Floats>& corners) {
    TileRays rays;
    rays.fill(corners);
    Frustum::Heading heading{};
    return Frustum::find_heading(rays, ~RaySet{0}, heading) &&
           FrustumTraversal<Query::closest_hit>(bvh_, rays, ~RaySet{0}, heading, tile_)
               .meets_nothing();
}

template void TileTracer::trace<Query::closest_hit>(const TileRays&, TileHits&);
template void TileTracer::trace<Query::any_hit>(const TileRays&, TileHits&);
template void TileTracer::trace<Query::cost>(const TileRays&, TileHits&);

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
