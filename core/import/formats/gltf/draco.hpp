#pragma once

#include <map>

#include "core/import/formats/gltf/accessor.hpp"

namespace twinray::importer::gltf {

/// A primitive's arrays by their glTF names, such as "POSITION". The indices are "indices".
using Arrays = std::map<std::string, Accessor, std::less<>>;

/// The arrays in a primitive's KHR_draco_mesh_compression extension.
Arrays decode_draco(const Document& document, const Json& primitive, const Json& settings);

}  // namespace twinray::importer::gltf
