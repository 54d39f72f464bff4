#pragma once

#include "core/import/draft.hpp"

/// One reader for each format. Each throws, with the cause, for a file that it cannot read.
namespace twinray::importer {

Draft read_gltf(const InputFile& input);
Draft read_obj(const InputFile& input);
Draft read_off(const InputFile& input);
Draft read_ply(const InputFile& input);
Draft read_stl(const InputFile& input);
Draft read_tri(const InputFile& input);
Draft read_vrml(const InputFile& input);
Draft read_3mf(const InputFile& input);

/// These use OpenCASCADE.
Draft read_iges(const InputFile& input);
Draft read_step(const InputFile& input);

/// These use Assimp, which may crash or never return. The last is for 3DS and whatever else it
/// reads.
Draft read_dae(const InputFile& input);
Draft read_fbx(const InputFile& input);
Draft read_with_assimp(const InputFile& input);

}  // namespace twinray::importer
