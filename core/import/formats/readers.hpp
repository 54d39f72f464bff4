#pragma once

#include "core/import/draft.hpp"

/// One reader for each format. Each throws, with the cause, for a file that it cannot read.
namespace twinray::importer {

Draft read_gltf(const Source& source);
Draft read_obj(const Source& source);
Draft read_off(const Source& source);
Draft read_ply(const Source& source);
Draft read_stl(const Source& source);
Draft read_tri(const Source& source);
Draft read_3mf(const Source& source);

/// FBX, 3DS, DAE and whatever else Assimp reads. It may crash or never return.
Draft read_with_assimp(const Source& source);

/// Whether Assimp has a reader for an extension, given with its dot.
bool assimp_reads(const std::string& extension);

}  // namespace twinray::importer
