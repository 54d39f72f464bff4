#pragma once

#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

namespace twinray::importer {

/// The linear vertex colours that ZBrush keeps in an OBJ file's `#MRGB` comments. Empty unless
/// there is one for every vertex.
std::vector<glm::vec3> read_polypaint(std::string_view file, std::size_t vertices);

}  // namespace twinray::importer
