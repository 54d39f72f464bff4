#pragma once

#include <string>
#include <string_view>

namespace twinray::importer {

using CoordinateMap = double (*)(double);

/// A copy of a file with `map` applied to every vertex coordinate and node translation.
using Rewriter = std::string (*)(std::string_view file, CoordinateMap map);

std::string rewrite_dae(std::string_view file, CoordinateMap map);
/// Binary or text.
std::string rewrite_fbx(std::string_view file, CoordinateMap map);

/// The same DAE file in a form that Assimp reads rightly. What is not XML comes back as it is.
std::string repair_dae(std::string_view file);

}  // namespace twinray::importer
