#pragma once

#include "core/import/formats/assimp/scene.hpp"

namespace twinray::importer {

/// `remainder` is the same file, read with the parts of its coordinates that `scene` lacks.
Draft convert(const AssimpScene& scene, const AssimpScene* remainder, const MemoryBudget& budget);

}  // namespace twinray::importer
