#pragma once

#include <stop_token>

#include "core/scene/graph.hpp"

namespace twinray::importer {

/// Whether the material has a normal map or anisotropy.
bool needs_tangents(const Material& material);

/// Gives a tangent to every vertex that has none and whose material needs one. They follow the
/// axes of the material's image, and are averaged around each vertex by angle, as MikkTSpace's are.
/// A vertex is split where the image is mirrored. Meshes must be welded and have their normals.
void generate_tangents(SceneGraph& graph, const std::stop_token& stop = {});

}  // namespace twinray::importer
