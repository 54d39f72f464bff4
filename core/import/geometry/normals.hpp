#pragma once

#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// Faces that meet at more than this many degrees keep a sharp edge. A 45-degree chamfer does.
inline constexpr float crease_degrees = 40;

/// Gives a unit normal to every vertex of a welded mesh whose normal is zero, or to all of them if
/// the attributes are empty. Shading is smooth across texture seams, and vertices on a crease are
/// split. The time is linear, however many faces share a vertex.
void generate_normals(Mesh& mesh);

}  // namespace twinray::importer
