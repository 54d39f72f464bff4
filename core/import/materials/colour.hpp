#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <string_view>

#include "core/frame/image.hpp"

namespace twinray::importer {

/// Linear light from sRGB values in 0..1.
inline glm::vec3 from_srgb(glm::vec3 colour) {
    return glm::convertSRGBToLinear(glm::clamp(colour, 0.0F, 1.0F));
}

/// Linear light from sRGB values in 0..`full_scale`. Eight-bit values go by table, since a scan has
/// millions of them.
inline glm::vec3 from_srgb(glm::vec3 colour, float full_scale) {
    if (full_scale != 255) return from_srgb(colour / full_scale);
    static const auto table = [] {
        std::array<float, 256> linear{};
        for (int i = 0; i < 256; ++i) linear[i] = from_srgb(glm::vec3(i) / 255.0F).x;
        return linear;
    }();
    const auto look_up = [](float code) { return code > 0 ? table[std::min(code, 255.0F)] : 0; };
    return {look_up(colour.x), look_up(colour.y), look_up(colour.z)};
}

/// Linear light from the sRGB digits RRGGBB that start the text.
inline glm::vec3 from_hex(std::string_view text) {
    const std::string_view digits = text.substr(0, 6);
    unsigned rgb = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), rgb, 16);
    return from_srgb(glm::vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255), 255);
}

inline constexpr Pixel white_pixel = 0xFFFFFFFF;

/// The nearest pixel to channels in 0..1.
inline Pixel linear_pixel(glm::vec4 channels) {
    const auto level = [](float value) {
        return value > 0 ? std::min(value, 1.0F) * 255 + 0.5F : 0;
    };
    return pixel_of({level(channels.x), level(channels.y), level(channels.z), level(channels.w)});
}

/// The nearest sRGB pixel to linear light and alpha.
inline Pixel srgb_pixel(glm::vec4 colour) {
    return linear_pixel({glm::convertLinearToSRGB(glm::vec3(colour)), colour.w});
}

/// Text formats write colours either from 0 to 1 or from 0 to 255, and do not say which.
inline float full_scale_for(float largest_value) {
    return largest_value >= 2 ? 255 : 1;
}

inline float brightest(glm::vec3 colour) {
    return std::max({colour.x, colour.y, colour.z});
}

/// How far a colour is from grey.
inline float chroma(glm::vec3 colour) {
    return brightest(colour) - std::min({colour.x, colour.y, colour.z});
}

inline bool is_neutral(glm::vec3 colour) {
    return chroma(colour) <= 0.01F * brightest(colour);
}

}  // namespace twinray::importer
