#include "core/shading/picking.hpp"

namespace twinray {

std::vector<std::optional<PickHit>> pick(const Scene& scene, const Pose& pose,
                                         std::span<const PickRay> rays, const CastRays& cast) {
    if (rays.empty()) return {};
    std::vector<Ray<float>> in_scene;
    std::vector<double> starts;
    for (const auto& [origin, direction] : rays) {
        const glm::dvec3 from = scene.model_to_scene(origin);
        const double start = starts.emplace_back(pose.empty_distance(from));
        in_scene.push_back({from + direction * start, direction, unlimited_distance, true, {}});
    }
    std::vector<Hit<float>> hits(rays.size());
    cast(in_scene, hits);

    std::vector<std::optional<PickHit>> picked(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Hit<float>& hit = hits[i];
        if (!hit.found) continue;
        picked[i] = {(starts[i] + hit.distance) * scene.unit, hit.triangle,
                     pose.part_of(scene, hit.triangle, hit.transform)};
    }
    return picked;
}

}  // namespace twinray
