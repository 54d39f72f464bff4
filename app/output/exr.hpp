#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <string>

#include "core/frame/image.hpp"

namespace twinray {

/// The bytes of an OpenEXR file of 32-bit floats, from linear premultiplied RGBA, top row first.
std::string encode_exr(std::span<const glm::vec4> pixels, Size size);

}  // namespace twinray
