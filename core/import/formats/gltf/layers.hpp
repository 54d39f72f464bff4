#pragma once

#include "core/import/formats/gltf/textures.hpp"

namespace twinray::importer::gltf {

/// Reads what the KHR_materials extensions add to a lit material. A layer of no strength keeps its
/// defaults, so that it costs no image and no slower shader.
void read_layers(const Json& description, Textures& textures, Material& material);

}  // namespace twinray::importer::gltf
