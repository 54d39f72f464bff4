#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// Gives a unit normal to every vertex of a welded mesh whose normal is zero, or to all of them if
/// the attributes are empty. Shading is smooth across texture seams, and vertices on a crease are
/// split. The time is linear, however many faces share a vertex. With a crease angle of 0 the
/// normals stay zero, which is flat.
void generate_normals(Mesh& mesh, float crease_degrees);

/// Makes normals turn with their faces under each morph target that gives them no offset.
void generate_morph_normals(Mesh& mesh);

/// The normal of triangle abc at each corner, weighted by its area and by its angle there, so that
/// it does not matter which diagonal split a rectangle. The "diamond angle" does that without an
/// arctangent.
template <class Vector, class Number = typename Vector::value_type>
[[gnu::always_inline]] inline std::array<Vector, 3> weighted_normals(const Vector& ab,
                                                                     const Vector& ac) {
    const Vector across = glm::cross(ab, ac);
    const Number sine = std::max(glm::length(across), std::numeric_limits<Number>::min());
    const auto angle = [sine](Number cosine) { return 1 - cosine / (sine + std::abs(cosine)); };
    return {across * angle(glm::dot(ab, ac)), across * angle(glm::dot(ab, ab - ac)),
            across * angle(glm::dot(ac, ac - ab))};
}

/// The vector at length 1, or +Y if it has no direction.
inline glm::vec3 unit_normal(glm::vec3 v) {
    const float squared = glm::dot(v, v);
    return std::isnormal(squared) ? v / std::sqrt(squared) : glm::vec3(0, 1, 0);
}

}  // namespace twinray::importer
