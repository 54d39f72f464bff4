#include "core/scene/texture.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <map>
#include <xsimd/xsimd.hpp>
#include "core/cancel.hpp"

namespace twinray {
namespace {

int level_count(Size size) {
    return static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

Size level_size(Size size, int level) {
    return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

void convert_top_level(const Image& image, TexelEncoding encoding, Pixel* out) {
    std::array<std::uint8_t, 256> code{};
    for (int i = 0; i < 256; ++i) {
        const float linear = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).x;
        code[i] = encoding != TexelEncoding::data ? std::lround(255 * std::sqrt(linear)) : i;
    }
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, image.pixels.size()), [&](auto range) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
            const glm::uvec4 c = channels_of(image.pixels[i]);
            out[i] = pixel_of({code[c.x], code[c.y], code[c.z], c.w});
        }
    });
}

/// The mean of the texels from `low` up to but not including `high`.
Pixel average(ImageView source, glm::ivec2 low, glm::ivec2 high, TexelEncoding encoding) {
    using Channels = xsimd::make_sized_batch_t<float, 4>;
    const bool colour = encoding != TexelEncoding::data;
    const Channels::batch_bool_type squared{colour, colour, colour, false};
    Channels sum(0.0F);
    Channels weights(0.0F);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::ivec4 bytes = channels_of(source.row(y)[x]);
            const Channels c =
                to_float(xsimd::make_sized_batch_t<int, 4>{bytes.x, bytes.y, bytes.z, bytes.w});
            const float share = encoding == TexelEncoding::cut_out
                                    ? static_cast<float>(bytes.w) + clear_texel_weight
                                    : 1;
            const Channels weight = select(squared, Channels(share), Channels(1.0F));
            sum += select(squared, c * c, c) * weight;
            weights += weight;
        }
    }
    const Channels mean = sum / weights;
    glm::ivec4 rounded;
    to_int(select(squared, sqrt(mean), mean) + 0.5F).store_unaligned(&rounded.x);
    return pixel_of(rounded);
}

/// A box filter whose boxes tile the source, so that odd sides lose no texel.
void shrink(ImageView source, Size from, ImageView out, Size to, TexelEncoding encoding) {
    const auto edge = [&](int x, int y) {
        return glm::ivec2(x * from.width / to.width, y * from.height / to.height);
    };
    tbb::parallel_for(0, to.height, [&](int y) {
        for (int x = 0; x < to.width; ++x) {
            out.row(y)[x] = average(source, edge(x, y), edge(x + 1, y + 1), encoding);
        }
    });
}

}  // namespace

std::size_t mipmapped_texels(Size size) {
    std::size_t texels = 0;
    for (int level = 0; level < level_count(size); ++level)
        texels += level_size(size, level).area();
    return texels;
}

TextureLayout append_texture(const Image& image, TexelEncoding encoding, BigArray<Pixel>& texels) {
    TextureLayout layout{texels.size(), image.size, level_count(image.size)};
    texels.resize(texels.size() + mipmapped_texels(image.size));
    const auto rows = [&](int level) {
        return ImageView{texels.data() + layout.first_texel + layout.level_start[level],
                         level_size(image.size, level).width};
    };
    convert_top_level(image, encoding, rows(0).pixels);
    for (int level = 1; level < layout.levels; ++level) {
        const Size above = level_size(image.size, level - 1);
        layout.level_start[level] =
            layout.level_start[level - 1] + static_cast<std::uint32_t>(above.area());
        shrink(rows(level - 1), above, rows(level), level_size(image.size, level), encoding);
    }
    return layout;
}

void build_textures(std::span<const Image> images, std::span<Material> materials,
                    std::vector<TextureLayout>& textures, BigArray<Pixel>& texels,
                    const std::stop_token& stop) {
    std::map<std::pair<int, TexelEncoding>, std::vector<TextureUse*>> readers;
    for (Material& material : materials) {
        for (const auto& [slot, encoding] : texture_slots) {
            TextureUse& use = material.*slot;
            const bool cuts =
                slot == &Material::base_texture && material.alpha_mode != AlphaMode::opaque;
            if (use.present())
                readers[{use.image, cuts ? TexelEncoding::cut_out : encoding}].push_back(&use);
        }
    }
    std::size_t total = 0;
    for (const auto& [key, uses] : readers) total += mipmapped_texels(images[key.first].size);
    texels.reserve(total);
    for (const auto& [key, uses] : readers) {
        throw_if_stopped(stop);
        for (TextureUse* use : uses) use->image = static_cast<int>(textures.size());
        textures.push_back(append_texture(images[key.first], key.second, texels));
    }
}

}  // namespace twinray
