#include "core/import/geometry/smoothing_groups.hpp"

#include "core/import/geometry/normals.hpp"
#include "core/import/geometry/weld.hpp"

namespace twinray::importer {

void smooth_by_groups(Geometry& geometry, std::span<const std::uint32_t> groups) {
    if (groups.empty()) return;
    geometry.attributes.resize(geometry.positions.size());
    const auto wants_normal = [&](std::size_t vertex) {
        return groups[vertex] != 0 && geometry.attributes[vertex].normal == glm::vec3(0);
    };
    std::size_t first = 0;
    while (first < groups.size() && !wants_normal(first)) ++first;
    if (first == groups.size()) return;

    const std::vector<glm::dvec3>& positions = geometry.positions;
    const std::vector<std::uint32_t> site_of = first_at_same_place(positions, groups);
    std::vector<glm::dvec3> sums(positions.size(), glm::dvec3(0));
    for (const auto& [corners, material] : geometry.triangles) {
        const glm::dvec3 a = positions[corners.x];
        const glm::dvec3 ab = positions[corners.y] - a;
        const glm::dvec3 ac = positions[corners.z] - a;
        // By angle alone, as in the programs that write groups.
        const double area = glm::length(glm::cross(ab, ac));
        if (!std::isnormal(area)) continue;
        const auto normals = weighted_normals(ab, ac);
        for (int k = 0; k < 3; ++k) sums[site_of[corners[k]]] += normals[k] / area;
    }
    for (std::size_t vertex = first; vertex < positions.size(); ++vertex) {
        if (!wants_normal(vertex)) continue;
        geometry.attributes[vertex].normal = glm::normalize(sums[site_of[vertex]]);
    }
}

}  // namespace twinray::importer
