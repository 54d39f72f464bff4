#pragma once

#include "core/import/geometry/geometry.hpp"
#include "core/import/model.hpp"

namespace twinray::importer {

struct CleanMesh {
    /// Near the origin, about one unit large and +Y up. It has no materials yet, and its normals
    /// are of length 1 or zero.
    Mesh mesh;
    /// The bounding box's sides in the file's units.
    glm::dvec3 size{0};
    std::size_t dropped_triangles = 0;
};

/// Drops the triangles that are not finite or have no area, and rounds the rest to single
/// precision once they are centred. Throws if none is left.
CleanMesh clean(Geometry geometry, UpAxis up);

/// Turns +Z into +Y if `up` is Z.
template <class Vector>
Vector turn_upright(Vector v, UpAxis up) {
    return up == UpAxis::z ? Vector(v.x, v.z, -v.y) : v;
}

}  // namespace twinray::importer
