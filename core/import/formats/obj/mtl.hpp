#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/import/materials/legacy.hpp"

namespace twinray::importer {

/// The text that defines each material of an MTL library, by name. A definition is parsed, and its
/// textures are asked for, only if a face uses it.
using MtlDefinitions = std::map<std::string, std::string, std::less<>>;

void add_mtl_definitions(std::string_view library, MtlDefinitions& definitions);

/// A statement that cannot be understood is passed over, as every program writes its own.
LegacyMaterial parse_mtl_definition(std::string_view definition, ImageList& images);

}  // namespace twinray::importer
