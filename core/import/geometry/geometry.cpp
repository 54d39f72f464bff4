#include "core/import/geometry/geometry.hpp"

#include <glm/glm.hpp>

#include "core/import/geometry/parallel.hpp"

namespace twinray::importer {
namespace {

void transform(Geometry& geometry, const glm::dmat4& to_world) {
    if (to_world == glm::dmat4(1)) return;
    const glm::dmat3 linear(to_world);
    const glm::dvec3 shift(to_world[3]);
    for_each_index(geometry.positions.size(), [&](std::size_t i) {
        geometry.positions[i] = linear * geometry.positions[i] + shift;
    });

    // The cofactor matrix turns normals as the inverse transpose does, and exists for every scale.
    const bool mirrors = glm::determinant(linear) < 0;
    const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                               glm::cross(linear[0], linear[1]));
    for_each_index(geometry.attributes.size(), [&](std::size_t i) {
        glm::vec3& normal = geometry.attributes[i].normal;
        const glm::dvec3 turned = cofactors * glm::dvec3(mirrors ? -normal : normal);
        normal = turned == glm::dvec3(0) ? turned : glm::normalize(turned);
    });
    if (!mirrors) return;
    for (Triangle& triangle : geometry.triangles) std::swap(triangle.corners.y, triangle.corners.z);
}

}  // namespace

Geometry place_copies(Geometry geometry, std::span<const glm::dmat4> transforms) {
    if (transforms.empty()) return {};
    std::vector<Geometry> copies(transforms.size() - 1, geometry);
    copies.push_back(std::move(geometry));
    for (std::size_t i = 0; i < copies.size(); ++i) transform(copies[i], transforms[i]);
    return join(std::move(copies));
}

Geometry join(std::vector<Geometry> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    bool has_attributes = false;
    for (const Geometry& part : parts) {
        vertices += part.positions.size();
        triangles += part.triangles.size();
        has_attributes |= !part.attributes.empty();
    }

    Geometry whole;
    whole.positions.reserve(vertices);
    whole.attributes.reserve(has_attributes ? vertices : 0);
    whole.triangles.reserve(triangles);
    const auto append = [](auto& to, const auto& from) {
        to.insert(to.end(), from.begin(), from.end());
    };
    for (Geometry& part : parts) {
        const auto first_vertex = static_cast<std::uint32_t>(whole.positions.size());
        for (Triangle& triangle : part.triangles) triangle.corners += first_vertex;
        append(whole.positions, part.positions);
        append(whole.attributes, part.attributes);
        append(whole.triangles, part.triangles);
        if (has_attributes) whole.attributes.resize(whole.positions.size());
        part = {};
    }
    return whole;
}

}  // namespace twinray::importer
