#pragma once

#include <vector>

#include "core/import/error.hpp"
#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// One mesh as a file gives it. Values may be non-finite, vertices may repeat, and weights need not
/// add up to 1. The attributes may be empty, and a zero normal asks for a generated one.
struct Geometry : MeshData {
    /// Doubles, so that survey coordinates keep their detail until the mesh is centred.
    std::vector<glm::dvec3> positions = {};
    /// Generated normals keep a sharp edge where faces meet at more than this, as at a 45-degree
    /// chamfer. With 0, faces that have no normals are flat.
    float crease_degrees = 40;
};

/// Throws unless the index names one of `count` vertices.
inline void check_index(std::size_t index, std::size_t count) {
    if (index >= count) fail("a face uses vertex {}, but there are only {}", index, count);
}

/// All the parts as one, in order. They have no runs.
Geometry join(std::vector<Geometry> parts);

}  // namespace twinray::importer
