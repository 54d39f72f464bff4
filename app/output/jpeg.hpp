#pragma once

#include <string>

#include "core/frame/image.hpp"

namespace twinray {

/// The bytes of a JPEG file with colour at full resolution. Alpha is ignored.
std::string encode_jpeg(const Image& image);

}  // namespace twinray
