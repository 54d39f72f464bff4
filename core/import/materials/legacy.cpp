#include "core/import/materials/legacy.hpp"

#include <cmath>

#include "core/import/materials/colour.hpp"
#include "core/import/materials/recipes.hpp"

namespace twinray::importer {
namespace {

constexpr float matt_roughness = 0.9F;

/// Walter et al. (2007) match Phong's exponent n with a microfacet width of sqrt(2 / (n + 2)), and
/// glTF's roughness is the square root of that width.
float roughness_of(const LegacyMaterial& legacy) {
    if (legacy.roughness_map.present()) return 1;
    if (legacy.roughness) return *legacy.roughness;
    if (legacy.specular && brightest(*legacy.specular) <= 0) return matt_roughness;
    if (!(legacy.shininess > 0)) return Material().roughness;
    return std::pow(2 / (legacy.shininess + 2), 0.25F);
}

/// The first texture that is present, reading the image that the recipe makes from both.
TextureUse derive(const TextureUse& first, const TextureUse& second, ImageList::Recipe recipe,
                  ImageList& images) {
    TextureUse use = first.present() ? first : second;
    if (use.present()) use.image = images.add_derived(first.image, second.image, recipe);
    return use;
}

void convert_colours(const LegacyMaterial& legacy, Material& material) {
    const auto linear = [&](glm::vec3 colour) {
        return legacy.is_linear ? colour : from_srgb(colour) * std::max(1.0F, brightest(colour));
    };
    if (legacy.diffuse) material.base_colour = linear(*legacy.diffuse);
    material.base_texture = legacy.diffuse_map;
    // Exporters' defaults are from mid-grey up. A darker one under vertex colours is meant.
    const float level = brightest(material.base_colour);
    const bool is_painted =
        legacy.diffuse_map.present() || (legacy.has_vertex_colours && (level == 0 || level > 0.1F));
    if (is_painted && is_neutral(material.base_colour)) material.base_colour = glm::vec3(1);

    material.emission = linear(legacy.emission);
    material.emission_texture = legacy.emission_map;
    if (legacy.emission_map.present() && brightest(material.emission) == 0) {
        material.emission = glm::vec3(1);
    }
}

void convert_opacity(const LegacyMaterial& legacy, Material& material, ImageList& images) {
    constexpr float highest_real_ior = 4;
    if (legacy.ior > 1) material.ior = std::min(legacy.ior, highest_real_ior);
    material.transmission = legacy.transmission;
    material.solid = legacy.solid;
    if (legacy.opacity > 0 && legacy.opacity < 1) {
        material.opacity = legacy.opacity;
        material.alpha_mode = AlphaMode::blend;
    }
    // Without an opacity map, a colour image's alpha is left to `TextureInference`.
    if (legacy.opacity_map.present() || material.alpha_mode == AlphaMode::blend) {
        material.base_texture =
            derive(legacy.diffuse_map, legacy.opacity_map, recipes::with_opacity, images);
        material.alpha_mode = AlphaMode::blend;
    }
}

}  // namespace

Material convert(const LegacyMaterial& legacy, ImageList& images) {
    Material material;
    material.metallic = legacy.metallic_map.present() ? 1 : legacy.metallic.value_or(0);
    material.roughness = roughness_of(legacy);
    material.metallic_roughness_texture =
        derive(legacy.roughness_map, legacy.metallic_map, recipes::roughness_and_metallic, images);
    material.normal_texture = derive(legacy.bump_map, {}, recipes::only_normal_map, images);
    convert_colours(legacy, material);
    convert_opacity(legacy, material, images);
    return material;
}

}  // namespace twinray::importer
