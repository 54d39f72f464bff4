#include "core/import/materials/recipes.hpp"

#include <algorithm>

#include "core/import/materials/colour.hpp"

namespace twinray::importer::recipes {
namespace {

Pixel alpha(Pixel pixel) {
    return pixel >> 24;
}

Pixel green(Pixel pixel) {
    return (pixel >> 8) & 255;
}

/// Only metals mirror more than they scatter, and more than gemstones do.
bool is_metal(Pixel diffuse, Pixel specular) {
    constexpr Pixel diamond = 115;
    return green(specular) > std::max(green(diffuse), diamond);
}

/// `mix` of each pair of pixels, at the larger of the two sizes. An empty image counts as white.
template <class Mix>
Image combine(const Image& a, const Image& b, const Mix& mix) {
    Image out({std::max(a.size.width, b.size.width), std::max(a.size.height, b.size.height)});
    const auto sample = [size = out.size](const Image& image, int x, int y) {
        if (image.pixels.empty()) return white_pixel;
        return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
    };
    for (int y = 0; y < out.size.height; ++y) {
        Pixel* row = out.target().row(y);
        for (int x = 0; x < out.size.width; ++x) row[x] = mix(sample(a, x, y), sample(b, x, y));
    }
    return out;
}

template <class Test>
bool any_pixel(const Image& image, const Test& test) {
    return std::any_of(image.pixels.begin(), image.pixels.end(), test);
}

}  // namespace

Image with_opacity(const Image& colour, const Image& mask) {
    // Exporters name the colour image as its own mask whether or not it has alpha.
    const bool by_alpha =
        &colour == &mask || any_pixel(mask, [](Pixel p) { return alpha(p) < 255; });
    const auto opacity = by_alpha ? alpha : green;
    const bool usable = any_pixel(mask, opacity);
    return combine(colour, mask, [&](Pixel c, Pixel m) {
        return (c & 0xFFFFFF) | (usable ? opacity(m) : 255) << 24;
    });
}

Image product(const Image& first, const Image& second) {
    return combine(first, second, [](Pixel a, Pixel b) {
        return pixel_of((channels_of(a) * channels_of(b) + 127U) / 255U);
    });
}

Image over(const Image& top, const Image& bottom) {
    if (top.pixels.empty()) return bottom;
    return combine(top, bottom, [](Pixel t, Pixel b) {
        if (alpha(t) == 0 || alpha(t) == 255) return alpha(t) == 0 ? b : t;
        const auto light = [](Pixel p) { return from_srgb(channels_of(p), 255); };
        return srgb_pixel({glm::mix(light(b), light(t), static_cast<float>(alpha(t)) / 255), 1});
    });
}

Image roughness_and_metallic(const Image& roughness, const Image& metallic) {
    return combine(roughness, metallic,
                   [](Pixel r, Pixel m) { return 0xFF000000 | green(r) << 8 | green(m); });
}

Image base_from_specular(const Image& diffuse, const Image& specular_glossiness) {
    if (specular_glossiness.pixels.empty()) return diffuse;
    return combine(diffuse, specular_glossiness, [](Pixel d, Pixel s) {
        return is_metal(d, s) ? (d & 0xFF000000) | (s & 0xFFFFFF) : d;
    });
}

Image metal_from_specular(const Image& diffuse, const Image& specular_glossiness) {
    if (specular_glossiness.pixels.empty()) return {};
    return combine(diffuse, specular_glossiness, [](Pixel d, Pixel s) {
        return 0xFF000000 | (255 - alpha(s)) << 8 | (is_metal(d, s) ? 255 : 0);
    });
}

Image only_normal_map(const Image& bump, const Image&) {
    const std::size_t bluish = std::count_if(bump.pixels.begin(), bump.pixels.end(),
                                             [](Pixel p) { return (p & 255) > green(p) + 32; });
    return 4 * bluish > bump.pixels.size() ? bump : Image();
}

}  // namespace twinray::importer::recipes
