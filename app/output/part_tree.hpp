#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/scene/scene.hpp"

namespace twinray {

/// A printable line for each part, indented under its parent. Where there are more than `most`,
/// those nearest to the top are kept.
std::vector<std::string> part_tree(std::span<const Part> parts, std::size_t most);

}  // namespace twinray
