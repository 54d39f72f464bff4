#pragma once

#include "core/import/draft.hpp"

namespace twinray::importer {

using CoordinateMap = double (*)(double);

/// Makes a copy of a file with `map` applied to every coordinate that Assimp is to read exactly.
using Rewriter = std::string (*)(std::string_view file, CoordinateMap map);

/// What Assimp makes of the input's bytes. The nodes are Assimp's, in depth-first order and with
/// its names, and any for cameras follow. With a rewriter, survey coordinates keep their detail.
Draft read_assimp_draft(const InputFile& input, Rewriter rewrite = nullptr);

}  // namespace twinray::importer
