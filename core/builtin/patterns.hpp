#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "core/frame/image.hpp"

// Procedural images, and chance that is the same on every machine.

namespace twinray::builtin {

/// Three numbers from 0 to below 1, unrelated to each other and to those of any other arguments.
glm::vec3 random_point(unsigned seed, unsigned index);

/// Smooth value noise from 0 to 1 that tiles the unit square. The cell counts are powers of two.
float noise(glm::vec2 at, glm::uvec2 cells);

/// An opaque image of the sRGB levels, 0 to 255, that a function gives over the unit square.
Image paint_image(Size size, const std::function<glm::vec3(glm::vec2)>& levels_at);

/// A pale image for woods to tint. It tiles, and its fibres run along v.
Image wood_grain();

}  // namespace twinray::builtin
