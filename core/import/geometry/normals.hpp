#pragma once

#include <cmath>

#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// Faces that meet at more than this many degrees keep a sharp edge. A 45-degree chamfer does.
inline constexpr float crease_degrees = 40;

/// Gives a unit normal to every vertex of a welded mesh whose normal is zero, or to all of them if
/// the attributes are empty. Shading is smooth across texture seams, and vertices on a crease are
/// split. The time is linear, however many faces share a vertex.
void generate_normals(Mesh& mesh);

/// Makes normals turn with their faces under each morph target that gives them no offset.
void generate_morph_normals(Mesh& mesh);

/// The vector at length 1, or +Y if it has no direction.
inline glm::vec3 unit_normal(glm::vec3 v) {
    const float squared = glm::dot(v, v);
    return std::isnormal(squared) ? v / std::sqrt(squared) : glm::vec3(0, 1, 0);
}

}  // namespace twinray::importer
