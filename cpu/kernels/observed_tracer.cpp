// The traversal once more, with an observer.

#include "cpu/kernels/tile_tracer.hpp"
#include "cpu/kernels/tile_traversal.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

template <Query query>
TWINRAY_FLATTEN void TileTracer::trace_observed(const TileRays& rays, RaySet live, TileHits& hits,
                                                Sight sight) {
    traverse_scene<query, Observer>(bvh_, {frame_, sight, Observer(*observation_)}, rays, live,
                                    tile_, hits);
}

template void TileTracer::trace_observed<Query::closest_hit>(const TileRays&, RaySet, TileHits&,
                                                             Sight);
template void TileTracer::trace_observed<Query::any_hit>(const TileRays&, RaySet, TileHits&, Sight);
template void TileTracer::trace_observed<Query::cost>(const TileRays&, RaySet, TileHits&, Sight);

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
