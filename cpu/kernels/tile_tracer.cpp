#include "cpu/kernels/tile_tracer.hpp"

#include "core/shading/section.hpp"
#include "cpu/kernels/tile_traversal.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {
namespace {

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
    static constexpr Unobserved observer{};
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
                         [this](auto&&... asked) { this->trace_whole<query>(asked...); });
}

template <Query query>
[[gnu::noinline]] TWINRAY_FLATTEN void TileTracer::trace_whole(const TileRays& rays, TileHits& hits,
                                                               Sight sight) {
    const RaySet live = rays_where([&](int g) { return rays[g].live; });
    rays_traced_ += __builtin_popcountll(live);
    if (observation_ != nullptr) {
        trace_observed<query>(rays, live, hits, sight);
    } else {
        traverse_scene<query, Unobserved>(bvh_, {frame_, sight, {}}, rays, live, tile_, hits);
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
