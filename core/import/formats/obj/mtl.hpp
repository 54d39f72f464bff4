#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/import/materials/legacy.hpp"

namespace twinray::importer {

/// The programs whose statements mean something of their own.
enum class MtlWriter { other, blender, sketchup };

/// The text that defines a material. It is parsed, and its textures are asked for, only if a face
/// uses it.
struct MtlDefinition {
    std::string text;
    MtlWriter writer = MtlWriter::other;
};

using MtlDefinitions = std::map<std::string, MtlDefinition, std::less<>>;

void add_mtl_definitions(std::string_view library, MtlDefinitions& definitions);

/// Appends every file that a definition names, in maps of any kind.
void list_textures(const MtlDefinition& definition, std::vector<std::string>& names);

/// A statement that cannot be understood is passed over, as every program writes its own.
LegacyMaterial parse_mtl_definition(const MtlDefinition& definition, ImageList& images);

}  // namespace twinray::importer
