#pragma once

#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

#include "core/frame/image.hpp"

namespace twinray::importer {

/// Linear light, top row first.
struct LightImage {
    Size size;
    std::vector<glm::vec3> texels;
};

/// Reads a Radiance `.hdr` picture. stb's reader never returns from one that is cut short, refuses
/// one that is stored bottom-up and ignores its exposure.
LightImage read_radiance(std::string_view file);

}  // namespace twinray::importer
