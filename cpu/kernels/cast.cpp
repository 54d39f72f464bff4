#include "cpu/kernels.hpp"
#include "cpu/kernels/tile_tracer.hpp"

namespace twinray::cpu {

template <>
TWINRAY_FLATTEN void Kernels<width>::cast(const WideBvh<width>& bvh, const FrameParams& frame,
                                          const Ray<float>* rays, std::size_t count,
                                          Hit<float>* hits) {
    TileTracer tracer(bvh, frame);
    for (std::size_t first = 0; first < count; first += tile_rays) {
        const int used = count - first < tile_rays ? static_cast<int>(count - first) : tile_rays;
        TileRays tile;
        for (int g = 0; g < tile_groups; ++g) {
            const auto gather = [&](glm::vec3 Ray<float>::*member) {
                const auto axis = [&](int i) {
                    return each_lane<float>([&](int lane) {
                        return coordinate(rays[first + (g * width + lane) % used].*member, i);
                    });
                };
                return Vec3<Floats>(axis(0), axis(1), axis(2));
            };
            const Floats index = each_lane<float>([&](int lane) { return g * width + lane; });
            tile[g] = {gather(&Ray<float>::origin),
                       gather(&Ray<float>::direction),
                       unlimited_distance,
                       index < Floats(static_cast<float>(used)),
                       {0U, 0.0F}};
        }
        TileHits results;
        tracer.trace<Query::closest_hit>(tile, results, Sight::of_camera);
        for (int i = 0; i < used; ++i) {
            const Hit<Floats>& hit = results[i / width];
            const auto lane = [&](auto values) { return lanes_of(values)[i % width]; };
            hits[first + i] = {lane(hit.distance),  lane(hit.u),
                               lane(hit.v),         lane(hit.triangle),
                               lane(hit.transform), (bits_of(hit.found) >> (i % width) & 1) != 0};
        }
    }
}

}  // namespace twinray::cpu
