#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "core/import/error.hpp"
#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// Triangles as a file gives them. Positions are doubles, so that survey coordinates keep their
/// detail until the model is centred. Values may be non-finite and vertices may repeat.
struct Geometry {
    std::vector<glm::dvec3> positions;
    /// Empty, or one for each position. A zero normal asks for a generated one.
    std::vector<VertexAttributes> attributes;
    std::vector<Triangle> triangles;
};

/// Throws unless the index names one of `count` vertices.
inline void check_index(std::size_t index, std::size_t count) {
    if (index >= count) fail("a face uses vertex {}, but there are only {}", index, count);
}

/// A copy of the geometry for each transform. One that mirrors keeps the outside outside.
Geometry place_copies(Geometry geometry, std::span<const glm::dmat4> transforms);

/// All the parts as one, in order.
Geometry join(std::vector<Geometry> parts);

}  // namespace twinray::importer
