#include "core/import/formats/gltf/materials.hpp"

#include <algorithm>
#include <cmath>

#include "core/import/formats/gltf/layers.hpp"
#include "core/import/geometry/tangents.hpp"
#include "core/import/io/text_encoding.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"
#include "core/import/materials/recipes.hpp"

namespace twinray::importer::gltf {
namespace {

/// Khronos's conversion: the metallic factor at which both models reflect the same light.
float solve_metallic(float diffuse, float specular) {
    constexpr float dielectric = 0.04F;
    if (specular <= dielectric) return 0;
    const float b = diffuse * (1 - specular) / (1 - dielectric) + specular - 2 * dielectric;
    const float c = dielectric - specular;
    return std::min(1.0F, (std::sqrt(b * b - 4 * dielectric * c) - b) / (2 * dielectric));
}

void read_specular_glossiness(const Json& pbr, Textures& textures, ImageList& images,
                              Material& material) {
    const glm::vec4 diffuse = value_or(pbr, "diffuseFactor", glm::vec4(1));
    const glm::vec3 specular = value_or(pbr, "specularFactor", glm::vec3(1));
    material.base_colour = diffuse;
    material.opacity = diffuse.w;
    material.roughness = 1 - value_or(pbr, "glossinessFactor", 1.0F);
    material.base_texture = textures.read(pbr, "diffuseTexture");
    const TextureUse map = textures.read(pbr, "specularGlossinessTexture");
    if (!map.present()) {
        // A metal's colour is its specular one, so this would lose a diffuse texture.
        if (material.base_texture.present()) return;
        material.metallic = solve_metallic(brightest(diffuse), brightest(specular));
        material.base_colour =
            glm::mix(glm::vec3(diffuse), specular, material.metallic * material.metallic);
        return;
    }
    // Which texels are metal depends on the factors too, so they go into the images.
    const auto times = [&](int image, Pixel factor) {
        return image >= 0 && factor == white_pixel
                   ? image
                   : images.add_derived(image, images.add_solid(factor), recipes::product);
    };
    const int colour = times(material.base_texture.image, srgb_pixel({glm::vec3(diffuse), 1}));
    const int shine = times(map.image, srgb_pixel({specular, 1 - material.roughness}));
    material.base_colour = glm::vec3(1);
    material.metallic = 1;
    material.roughness = 1;
    material.metallic_roughness_texture = map;
    material.metallic_roughness_texture.image =
        images.add_derived(colour, shine, recipes::metal_from_specular);
    if (!material.base_texture.present()) material.base_texture = map;
    material.base_texture.image = images.add_derived(colour, shine, recipes::base_from_specular);
}

void read_base_colour(const Json& pbr, Textures& textures, Material& material) {
    const glm::vec4 colour = value_or(pbr, "baseColorFactor", glm::vec4(1));
    material.base_colour = colour;
    material.opacity = colour.w;
    material.base_texture = textures.read(pbr, "baseColorTexture");
}

void read_metallic_roughness(const Json& pbr, Textures& textures, Material& material) {
    material.metallic = value_or(pbr, "metallicFactor", 1.0F);
    material.roughness = value_or(pbr, "roughnessFactor", 1.0F);
    material.metallic_roughness_texture = textures.read(pbr, "metallicRoughnessTexture");
}

void read_alpha_mode(const Json& description, Material& material) {
    const auto mode = value_or<std::string>(description, "alphaMode", "OPAQUE");
    if (mode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
    if (material.alpha_mode == AlphaMode::opaque) material.opacity = 1;
    material.alpha_cutoff = value_or(description, "alphaCutoff", material.alpha_cutoff);
}

void read_emission(const Json& description, Textures& textures, Material& material) {
    material.emission_texture = textures.read(description, "emissiveTexture");
    if (description.contains("emissiveTexture") && !material.emission_texture.present()) return;
    const Json& strength = extension(description, "KHR_materials_emissive_strength");
    material.emission = value_or(description, "emissiveFactor", glm::vec3(0)) *
                        value_or(strength, "emissiveStrength", 1.0F);
}

/// The base colour comes first, so that its texture reads the first set of coordinates.
Material convert(const Json& description, Textures& textures, ImageList& images) {
    Material material;
    const Json& pbr = member(description, "pbrMetallicRoughness");
    const Json& glossy = extension(description, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.is_null()) {
        read_base_colour(pbr, textures, material);
    } else {
        read_specular_glossiness(glossy, textures, images, material);
    }
    read_alpha_mode(description, material);
    material.unlit = !extension(description, "KHR_materials_unlit").is_null();
    if (material.unlit) return material;

    if (glossy.is_null()) read_metallic_roughness(pbr, textures, material);
    material.normal_texture = textures.read(description, "normalTexture");
    material.normal_scale = value_or(member(description, "normalTexture"), "scale", 1.0F);
    read_emission(description, textures, material);
    read_layers(description, textures, material);
    return material;
}

}  // namespace

Materials::Materials(const Document& document, std::string_view variant, Draft& draft)
    : document_(document), draft_(draft), images_(document, draft) {
    std::vector<std::string>& names = draft.variants;
    for (const Json& set :
         member(extension(document.root(), "KHR_materials_variants"), "variants")) {
        const std::string name = printable(name_of(set));
        names.push_back(name.empty() ? fmt::format("variant {}", names.size() + 1) : name);
    }
    variant_ = std::ranges::find(names, variant) - names.begin();
}

const Json& Materials::index_for(const Json& primitive) const {
    for (const Json& mapping : member(extension(primitive, "KHR_materials_variants"), "mappings")) {
        for (const Json& variant : member(mapping, "variants")) {
            if (whole(variant) == variant_ && variant_ < draft_.variants.size()) {
                return mapping.at("material");
            }
        }
    }
    return member(primitive, "material");
}

MaterialUse Materials::of(const Json& primitive) {
    const Json& index = index_for(primitive);
    const bool has_own = !index.is_null();
    const bool coloured = member(primitive, "attributes").contains("COLOR_0");
    // Primitives with no material share one of two plain ones, which need keys too.
    const Json* key = has_own    ? &document_.entry("materials", index)
                      : coloured ? &document_.root()
                                 : nullptr;
    const auto [known, is_new] = known_.try_emplace(key);
    MaterialUse& use = known->second;
    if (!is_new) return use;

    Textures textures(document_, images_, draft_);
    Material material = has_own ? convert(*key, textures, draft_.images) : plain_material(coloured);
    material.single_sided = !has_own || !value_or(*key, "doubleSided", false);
    if (has_own) material.set_name(name_of(*key));
    use.number = draft_.materials.size();
    use.needs_tangents = needs_tangents(material);
    if (!textures.uv_sets().empty()) use.uv_set = textures.uv_sets().front();
    if (textures.uv_sets().size() > 1) use.second_uv_set = textures.uv_sets().back();
    draft_.materials.push_back(material);
    return use;
}

}  // namespace twinray::importer::gltf
