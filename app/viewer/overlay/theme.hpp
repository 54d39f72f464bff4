#pragma once

#include <imgui.h>

#include <array>

#include "core/frame/image.hpp"

namespace twinray::viewer {

namespace colour {
inline constexpr ImU32 card = IM_COL32(17, 19, 24, 222);
inline constexpr ImU32 text = IM_COL32(240, 242, 246, 255);
inline constexpr ImU32 muted = IM_COL32(172, 179, 192, 255);
inline constexpr ImU32 faint = IM_COL32(255, 255, 255, 34);
inline constexpr ImU32 accent = IM_COL32(96, 178, 255, 255);
inline constexpr ImU32 warning = IM_COL32(255, 200, 96, 255);
inline constexpr ImU32 error = IM_COL32(255, 128, 116, 255);

inline ImU32 of_pixel(Pixel pixel) {
    const glm::uvec4 c = channels_of(pixel);
    return IM_COL32(c.x, c.y, c.z, c.w);
}

constexpr ImU32 of_viewport(std::size_t index) {
    constexpr std::array tints{accent, IM_COL32(150, 224, 84, 255), warning, error};
    return tints[index % tints.size()];
}
}  // namespace colour

/// The overlay's type and measures, for one size of window.
struct Theme {
    /// Adds the fonts and the style to the current ImGui context.
    explicit Theme(float text_height);

    /// The height of ordinary text, in pixels. Every other measure is a multiple of it.
    float em;
    /// Between things that belong together.
    float gap;
    ImFont* body;
    ImFont* small;
    ImFont* strong;
    /// For a room to read.
    ImFont* caption;
    ImFont* title;
    /// Digits only.
    ImFont* figure;
    ImFont* huge_figure;
};

/// The height of ordinary text that reads well in a window of this size.
float text_height_for(Size window);

}  // namespace twinray::viewer
