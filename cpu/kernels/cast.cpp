#include "cpu/kernels.hpp"
#include "cpu/kernels/tile_tracer.hpp"

namespace twinray::cpu {

template <>
TWINRAY_FLATTEN void Kernels<width>::cast(const WideBvh<width>& bvh, const PickRay* rays,
                                          std::size_t count, bool* found, PickHit* hits) {
    TileTracer tracer(bvh);
    for (std::size_t first = 0; first < count; first += tile_rays) {
        const int used = count - first < tile_rays ? static_cast<int>(count - first) : tile_rays;
        TileRays tile;
        for (int g = 0; g < tile_groups; ++g) {
            const Words index =
                each_lane<std::uint32_t>([&](int lane) { return g * width + lane; });
            const Flags live = Lanes<Floats>::to_float(index) < Floats(static_cast<float>(used));
            const Words vector = select_int<Floats>(live, index + index, 0U);
            tile[g] = {Lanes<Floats>::gather(&rays[first].origin, vector),
                       Lanes<Floats>::gather(&rays[first].direction, vector), unlimited_distance,
                       live};
        }
        TileHits results;
        tracer.trace<Query::closest_hit>(tile, results);
        for (int i = 0; i < used; ++i) {
            const Hit<Floats>& hit = results[i / width];
            found[first + i] = (bits_of(hit.found) >> (i % width) & 1) != 0;
            hits[first + i] = {lanes_of(hit.distance)[i % width],
                               lanes_of(hit.triangle)[i % width]};
        }
    }
}

}  // namespace twinray::cpu
