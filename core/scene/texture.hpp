#pragma once

#include <array>
#include <cstdint>

#include <span>
#include <stop_token>
#include <vector>
#include "core/big_array.hpp"
#include "core/frame/image.hpp"
#include "core/scene/material.hpp"

namespace twinray {

/// Added to alpha, in levels, to weigh a cut-out's texel: where all are clear, all count the same.
inline constexpr float clear_texel_weight = 0.01F;

inline constexpr int max_mip_levels = 15;

/// Where a texture's mip levels lie in an array of texels. Level i has sides max(1, side >> i).
struct TextureLayout {
    std::size_t first_texel = 0;
    Size size;
    int levels = 0;
    /// Counted from `first_texel`.
    std::array<std::uint32_t, max_mip_levels> level_start{};

    /// In texture coordinates.
    [[nodiscard]] constexpr float texel_width() const {
        return 2.0F / static_cast<float>(size.width + size.height);
    }
};

/// Appends an image and its mip levels, averaged in linear light, to `texels`.
TextureLayout append_texture(const Image& image, TexelEncoding encoding, BigArray<Pixel>& texels);

/// Makes the textures that materials read, and points the materials at them in place of images.
void build_textures(std::span<const Image> images, std::span<Material> materials,
                    std::vector<TextureLayout>& textures, BigArray<Pixel>& texels,
                    const std::stop_token& stop);

/// How many texels `append_texture` appends.
std::size_t mipmapped_texels(Size size);

}  // namespace twinray
