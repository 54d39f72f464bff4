#pragma once

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

namespace twinray::importer {

/// Linear light from sRGB values in 0..1.
inline glm::vec3 from_srgb(glm::vec3 colour) {
    return glm::convertSRGBToLinear(glm::clamp(colour, 0.0F, 1.0F));
}

/// Linear light from sRGB values in 0..255, by table: scans have millions of them.
inline glm::vec3 from_srgb8(glm::uvec3 colour) {
    static const auto linear = [] {
        std::array<float, 256> table{};
        for (int i = 0; i < 256; ++i) table[i] = from_srgb(glm::vec3(i) / 255.0F).x;
        return table;
    }();
    colour = glm::min(colour, 255U);
    return {linear[colour.x], linear[colour.y], linear[colour.z]};
}

inline float brightest(glm::vec3 colour) {
    return std::max({colour.x, colour.y, colour.z});
}

}  // namespace twinray::importer
