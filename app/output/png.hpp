#pragma once

#include <string>

#include "core/frame/image.hpp"

namespace twinray {

/// The bytes of an 8-bit sRGB PNG file, which has an alpha channel only if the image needs one.
std::string encode_png(const Image& image);

}  // namespace twinray
