#include <tbb/parallel_for.h>

#include "core/import/geometry/normals.hpp"
#include "core/import/geometry/vertex_data.hpp"

namespace twinray::importer {
namespace {

/// The mean direction of the faces that use each vertex, which lies at `place_of(vertex)`.
template <class Place>
std::vector<glm::vec3> mean_normals(const Mesh& mesh, const Place& place_of) {
    std::vector<glm::vec3> means(mesh.positions.size(), glm::vec3(0));
    for (const auto& [corners, material] : mesh.triangles) {
        const glm::vec3 a = place_of(corners.x);
        const glm::vec3 across = glm::cross(place_of(corners.y) - a, place_of(corners.z) - a);
        for (int k = 0; k < 3; ++k) means[corners[k]] += across;
    }
    for (glm::vec3& mean : means) mean = unit_normal(mean);
    return means;
}

}  // namespace

void generate_morph_normals(Mesh& mesh) {
    const std::size_t targets = width_of(mesh, mesh.morph_offsets);
    if (targets == 0) return;
    const auto at_rest = mean_normals(mesh, [&](std::size_t i) { return mesh.positions[i]; });
    tbb::parallel_for(std::size_t{0}, targets, [&](std::size_t target) {
        const auto offset = [&](std::size_t i) -> MorphOffset& {
            return mesh.morph_offsets[i * targets + target];
        };
        const auto morphed = mean_normals(
            mesh, [&](std::size_t i) { return mesh.positions[i] + offset(i).position; });
        for (std::size_t i = 0; i < morphed.size(); ++i) {
            if (offset(i).normal == glm::vec3(0)) offset(i).normal = morphed[i] - at_rest[i];
        }
    });
}

}  // namespace twinray::importer
