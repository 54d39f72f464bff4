#pragma once

#include <array>
#include <cstdint>

#include "core/big_array.hpp"
#include "core/frame/image.hpp"

namespace twinray {

/// Colour texels hold the square root of linear light: as fine as sRGB, and decoded by one
/// multiply. Data texels, and every alpha, are linear.
enum class TexelEncoding { colour, data };

inline constexpr int max_mip_levels = 15;

/// Where a texture's mip levels lie in an array of texels. Level i has sides max(1, side >> i).
struct TextureLayout {
    std::size_t first_texel = 0;
    Size size;
    int levels = 0;
    /// Counted from `first_texel`.
    std::array<std::uint32_t, max_mip_levels> level_start{};
};

/// Appends an image and its mip levels, averaged in linear light, to `texels`.
TextureLayout append_texture(const Image& image, TexelEncoding encoding, BigArray<Pixel>& texels);

/// How many texels `append_texture` appends.
std::size_t mipmapped_texels(Size size);

}  // namespace twinray
