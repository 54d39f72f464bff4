#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include "core/frame/image.hpp"

namespace twinray::test {

inline glm::vec3 levels_of(Pixel pixel) {
    return glm::uvec3(pixel >> 16, pixel >> 8, pixel) & 255U;
}

inline glm::vec3 light_of(Pixel pixel) {
    return glm::convertSRGBToLinear(levels_of(pixel) / 255.0F);
}

/// The exact sRGB level of linear light.
inline float level_for(float light) {
    return 255 *
           (light > 0.0031308F ? 1.055F * std::pow(light, 1 / 2.4F) - 0.055F : 12.92F * light);
}

inline Pixel centre_of(const Image& image) {
    return image.at(image.size.width / 2, image.size.height / 2);
}

/// The mean linear light of a square of pixels.
inline glm::vec3 mean_light(const Image& image, glm::ivec2 corner, int side) {
    glm::vec3 sum(0);
    for (int i = 0; i < side * side; ++i)
        sum += light_of(image.at(corner.x + i % side, corner.y + i / side));
    return sum / static_cast<float>(side * side);
}

}  // namespace twinray::test
