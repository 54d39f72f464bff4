#include "core/shading/picking.hpp"

namespace twinray {

std::vector<std::optional<PickHit>> pick(const Scene& scene, const Pose& pose,
                                         const SectionPlane& section, std::span<const PickRay> rays,
                                         const CastRays& cast) {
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
        std::array<glm::dvec3, 3> corners = pose.corners_of(scene, hit.triangle, hit.transform);
        for (glm::dvec3& corner : corners) corner = scene.scene_to_model(corner);
        const auto& [origin, direction] = rays[i];
        const auto& [a, b, c] = corners;
        const double distance = (starts[i] + hit.distance) * scene.unit;
        const glm::dvec3 normal =
            is_cap(hit) ? glm::dvec3(section.normal) : glm::normalize(glm::cross(b - a, c - a));
        picked[i] = {distance,
                     hit.triangle,
                     pose.part_of(scene, hit.triangle, hit.transform),
                     is_cap(hit) ? origin + direction * distance
                                 : a + (b - a) * double{hit.u} + (c - a) * double{hit.v},
                     glm::dot(normal, direction) > 0 ? -normal : normal,
                     corners};
    }
    return picked;
}

}  // namespace twinray
