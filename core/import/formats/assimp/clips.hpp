#pragma once

#include "core/import/formats/assimp/scene.hpp"

namespace twinray::importer {

/// The animations that Assimp has read, which are all linear.
std::vector<Clip> clips_of(const AssimpScene& scene);

}  // namespace twinray::importer
