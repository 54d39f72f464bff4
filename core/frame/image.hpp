#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

namespace twinray {

/// 0xAARRGGBB with straight alpha: SDL's ARGB8888 and OpenGL's BGRA.
using Pixel = std::uint32_t;

/// Red, green, blue and alpha, from 0 to 255.
inline glm::uvec4 channels_of(Pixel pixel) {
    return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255, pixel >> 24};
}

inline Pixel pixel_of(glm::uvec4 channels) {
    return channels.w << 24 | channels.x << 16 | channels.y << 8 | channels.z;
}

/// How many pieces of a length it takes to cover another.
constexpr int pieces_to_cover(int length, int piece) {
    return (length + piece - 1) / piece;
}

/// The longest side of any picture or texture.
inline constexpr int max_image_side = 16384;

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    bool operator==(const Size&) const = default;
};

/// Rows of pixels that someone else owns, top row first, `pitch` pixels apart.
struct ImageView {
    Pixel* pixels = nullptr;
    int pitch = 0;

    [[nodiscard]] constexpr Pixel* row(int y) const {
        return pixels + static_cast<std::ptrdiff_t>(y) * pitch;
    }
};

/// Pixels in host memory, top row first.
struct Image {
    Size size;
    std::vector<Pixel> pixels;

    Image() = default;
    explicit Image(Size dimensions, Pixel fill = 0)
        : size(dimensions), pixels(dimensions.area(), fill) {}

    [[nodiscard]] ImageView target() { return {pixels.data(), size.width}; }
    [[nodiscard]] Pixel at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * size.width + x];
    }
};

/// Two engines agree when at most this share of pixels is more than `agreement_levels` apart.
inline constexpr double agreement_share = 0.001;
inline constexpr int agreement_levels = 2;

/// How many pixels of two images of one size are more than `levels` apart in some channel.
std::size_t count_different_pixels(const Image& a, const Image& b, int levels = agreement_levels);

}  // namespace twinray
