#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

#include "core/frame/image.hpp"

namespace twinray::importer {

/// Linear light, top row first.
struct LightImage {
    /// Throws if a side is 0 or too long.
    static void check_size(std::size_t width, std::size_t height);

    /// Black. Throws if the size is impossible, or the memory is not there.
    LightImage(std::size_t width, std::size_t height);

    Size size;
    std::vector<glm::vec3> texels;
};

/// Reads a Radiance or an OpenEXR picture, whichever the file's first bytes name.
LightImage read_light_image(std::string_view file);

/// stb's reader never returns from a picture that is cut short, refuses one that is stored
/// bottom-up and ignores its exposure.
LightImage read_radiance(std::string_view file);

/// Reads the first part's R, G and B, or else its luminance. Negative light and NaN become 0, and
/// infinite light the most that a half float holds.
LightImage read_exr(std::string_view file);

}  // namespace twinray::importer
