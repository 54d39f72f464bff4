#pragma once

#include <span>

#include "core/import/formats/fbx/objects.hpp"
#include "core/import/geometry/geometry.hpp"
#include "core/scene/graph.hpp"

// What versions of Assimp disagree about in a model's skin and blend shapes is taken from the file.

namespace twinray::importer::fbx {

/// Gives each joint the bind matrix of its cluster. Assimp 5.4 takes the mesh's saved place for the
/// one where it was bound. `models` has each node's record.
void read_bind_matrices(const Objects& objects, const Record& model,
                        std::span<const Record* const> models, Skin& skin);

/// Puts the morph targets in the order of `blend_channels`. Assimp 5.4 lists them in the order of a
/// hash table, under names that may repeat, so each is known by how it moves the mesh.
void order_morph_targets(const Objects& objects, const Record& model, Geometry& geometry);

}  // namespace twinray::importer::fbx
