#include "cpu/kernels.hpp"
#include "cpu/kernels/tile_tracer.hpp"
#include "cpu/kernels/triangle_leaves.hpp"

namespace twinray::cpu {
namespace {

/// Spare lanes repeat the rays, but are not live.
TWINRAY_SHARED TileRays tile_of(const Ray<float>* rays, int count) {
    TileRays tile;
    for (int g = 0; g < tile_groups; ++g) {
        const auto ray = [&](int lane) -> const Ray<float>& {
            return rays[(g * width + lane) % count];
        };
        const auto gather = [&](glm::vec3 Ray<float>::*member) {
            const auto axis = [&](int i) {
                return each_lane<float>([&](int lane) { return coordinate(ray(lane).*member, i); });
            };
            return Vec3<Floats>(axis(0), axis(1), axis(2));
        };
        const Floats index = each_lane<float>([&](int lane) { return g * width + lane; });
        tile[g] = {gather(&Ray<float>::origin),
                   gather(&Ray<float>::direction),
                   each_lane<float>([&](int lane) { return ray(lane).t_max; }),
                   index < Floats(static_cast<float>(count)),
                   {each_lane<std::uint32_t>([&](int lane) { return ray(lane).passed.rank; }),
                    each_lane<float>([&](int lane) { return ray(lane).passed.until; })}};
    }
    return tile;
}

TWINRAY_SHARED Hit<float> hit_of(const TileHits& hits, int ray) {
    const Hit<Floats>& hit = hits[ray / width];
    const auto lane = [&](auto values) { return lanes_of(values)[ray % width]; };
    return {lane(hit.distance),  lane(hit.u),
            lane(hit.v),         lane(hit.triangle),
            lane(hit.transform), (bits_of(hit.found) >> (ray % width) & 1) != 0};
}

}  // namespace

template <>
TWINRAY_FLATTEN void Kernels<width>::cast(const WideBvh<width>& bvh, const FrameParams& frame,
                                          const Ray<float>* rays, std::size_t count,
                                          Hit<float>* hits) {
    TileTracer tracer(bvh, frame);
    for (std::size_t first = 0; first < count; first += tile_rays) {
        const int used = count - first < tile_rays ? static_cast<int>(count - first) : tile_rays;
        TileHits results;
        tracer.trace<Query::closest_hit>(tile_of(rays + first, used), results, Sight::of_camera);
        for (int i = 0; i < used; ++i) hits[first + i] = hit_of(results, i);
    }
}

template <>
TWINRAY_FLATTEN Hit<float> Kernels<width>::trace_logged(const WideBvh<width>& bvh,
                                                        const FrameParams& frame,
                                                        const Ray<float>& ray, Query query,
                                                        Sight sight, TestLog& log) {
    Observation observation{.log = &log};
    TileTracer tracer(bvh, frame, &observation);
    const TileRays tile = tile_of(&ray, 1);
    TileHits hits{};
    query == Query::any_hit ? tracer.trace<Query::any_hit>(tile, hits, sight)
                            : tracer.trace<Query::closest_hit>(tile, hits, sight);
    return hit_of(hits, 0);
}

template <>
TWINRAY_FLATTEN int Kernels<width>::test_every_leaf(const WideLeaf<width>* leaves,
                                                    std::size_t leaf_count,
                                                    const FrameParams& frame,
                                                    const Ray<float>* rays, int count) {
    const TileRays all = tile_of(rays, count);
    const RaySet live = rays_where([&](int g) { return all[g].live; });
    RayTile tile{};
    for (int g = 0; g < tile_groups; ++g) tile.prepare_lone_tests(RayGroup{g}, all[g]);
    const TriangleLeaves<Query::closest_hit, false, Unobserved> triangles{
        leaves, frame, Sight::of_ray, frame.tie_distance, {}};
    for (Link leaf = 0; leaf < leaf_count; ++leaf) triangles.test(leaf, live, tile);
    return __builtin_popcountll(tile.found);
}

}  // namespace twinray::cpu
