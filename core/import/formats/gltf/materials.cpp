#include "core/import/formats/gltf/materials.hpp"

#include <cmath>

#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"
#include "core/import/materials/recipes.hpp"

namespace twinray::importer::gltf {
namespace {

Wrap wrap_of(const Json& sampler, const char* axis) {
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    const std::size_t mode = whole(sampler, axis, 0);
    return mode == clamp_to_edge     ? Wrap::clamp
           : mode == mirrored_repeat ? Wrap::mirror
                                     : Wrap::repeat;
}

void apply_transform(const Json& transform, TextureUse& use) {
    const glm::vec2 offset = value_or(transform, "offset", glm::vec2(0));
    const glm::vec2 scale = value_or(transform, "scale", glm::vec2(1));
    const float angle = value_or(transform, "rotation", 0.0F);
    use.to_u = {std::cos(angle) * scale.x, std::sin(angle) * scale.y, offset.x};
    use.to_v = {-std::sin(angle) * scale.x, std::cos(angle) * scale.y, offset.y};
}

/// The image of a texture. Extensions name those of other types than PNG and JPEG, such as WebP.
const Json& source_of(const Json& texture) {
    const Json& extensions = member(texture, "extensions");
    const bool is_plain = texture.contains("source") || extensions.empty();
    return member(is_plain ? texture : extensions.front(), "source");
}

/// Khronos's conversion: the metallic factor at which both models reflect the same light.
float solve_metallic(float diffuse, float specular) {
    constexpr float dielectric = 0.04F;
    if (specular <= dielectric) return 0;
    const float b = diffuse * (1 - specular) / (1 - dielectric) + specular - 2 * dielectric;
    const float c = dielectric - specular;
    return std::min(1.0F, (std::sqrt(b * b - 4 * dielectric * c) - b) / (2 * dielectric));
}

void read_transparency(const Json& description, Material& material) {
    const auto mode = value_or<std::string>(description, "alphaMode", "OPAQUE");
    if (mode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (mode == "BLEND") material.alpha_mode = AlphaMode::blend;
    if (material.alpha_mode == AlphaMode::opaque) material.opacity = 1;
    material.alpha_cutoff = value_or(description, "alphaCutoff", material.alpha_cutoff);

    material.transmission =
        value_or(extension(description, "KHR_materials_transmission"), "transmissionFactor", 0.0F);
    material.ior = value_or(extension(description, "KHR_materials_ior"), "ior", material.ior);
    const Json& volume = extension(description, "KHR_materials_volume");
    material.solid = value_or(volume, "thicknessFactor", 0.0F) > 0;
    if (material.solid && volume.contains("attenuationDistance")) {
        // Light is tinted at the surface: half on the way in, and half on the way out.
        const float depth = value_or(volume, "thicknessFactor", 0.0F) /
                            value_or(volume, "attenuationDistance", 1.0F);
        const glm::vec3 colour = value_or(volume, "attenuationColor", glm::vec3(1));
        material.base_colour *= glm::pow(colour, glm::vec3(std::min(depth / 2, 1.0F)));
    }
}

std::size_t uv_set_of(const Json& reference) {
    return whole(extension(reference, "KHR_texture_transform"), "texCoord",
                 whole(reference, "texCoord", 0));
}

/// Finds what the textures of a material and of its extensions need.
void note_needs(const Json& object, MaterialUse& use, int depth = 0) {
    constexpr int depth_of_extensions = 2;
    if (!object.is_object() || depth > depth_of_extensions) return;
    for (const auto& item : object.items()) {
        const std::string key = lower_case(item.key());
        use.needs_tangents |= key.ends_with("normaltexture") || key.ends_with("_anisotropy");
        if (key.ends_with("texture") && uv_set_of(item.value()) != use.uv_set) {
            use.second_uv_set = uv_set_of(item.value());
        }
        if (key != "extras") note_needs(item.value(), use, depth + 1);
    }
}

}  // namespace

MaterialUse Materials::of(const Json& primitive) {
    const bool has_own = primitive.contains("material");
    const bool coloured = member(primitive, "attributes").contains("COLOR_0");
    // Primitives with no material share one of two plain ones, which need keys too.
    const Json* key = has_own    ? &document_.entry("materials", primitive.at("material"))
                      : coloured ? &document_.root()
                                 : nullptr;
    const auto [known, is_new] = known_.try_emplace(key);
    if (is_new) {
        uv_set_.reset();
        draft_.materials.push_back(has_own ? convert(*key) : plain_material(coloured));
        draft_.materials.back().single_sided = !has_own || !value_or(*key, "doubleSided", false);
        known->second = {static_cast<std::uint32_t>(draft_.materials.size() - 1),
                         uv_set_.value_or(0)};
        if (has_own) note_needs(*key, known->second);
    }
    return known->second;
}

Material Materials::convert(const Json& description) {
    Material material;
    const Json& glossy = extension(description, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.is_null()) {
        read_metallic_roughness(member(description, "pbrMetallicRoughness"), material);
    } else {
        read_specular_glossiness(glossy, material);
    }
    if (!extension(description, "KHR_materials_unlit").is_null()) {
        material.metallic = 0;
        material.roughness = 1;
    }
    const Json& strength = extension(description, "KHR_materials_emissive_strength");
    material.emission = value_or(description, "emissiveFactor", glm::vec3(0)) *
                        value_or(strength, "emissiveStrength", 1.0F);
    material.emission_texture = texture(description, "emissiveTexture");
    if (description.contains("emissiveTexture") && !material.emission_texture.present()) {
        material.emission = glm::vec3(0);
    }
    material.normal_texture = texture(description, "normalTexture");
    material.normal_scale = value_or(member(description, "normalTexture"), "scale", 1.0F);
    read_transparency(description, material);
    return material;
}

void Materials::read_metallic_roughness(const Json& pbr, Material& material) {
    const glm::vec4 colour = value_or(pbr, "baseColorFactor", glm::vec4(1));
    material.base_colour = colour;
    material.opacity = colour.w;
    material.metallic = value_or(pbr, "metallicFactor", 1.0F);
    material.roughness = value_or(pbr, "roughnessFactor", 1.0F);
    material.base_texture = texture(pbr, "baseColorTexture");
    material.metallic_roughness_texture = texture(pbr, "metallicRoughnessTexture");
}

void Materials::read_specular_glossiness(const Json& pbr, Material& material) {
    const glm::vec4 diffuse = value_or(pbr, "diffuseFactor", glm::vec4(1));
    const glm::vec3 specular = value_or(pbr, "specularFactor", glm::vec3(1));
    material.base_colour = diffuse;
    material.opacity = diffuse.w;
    material.roughness = 1 - value_or(pbr, "glossinessFactor", 1.0F);
    material.base_texture = texture(pbr, "diffuseTexture");
    const TextureUse map = texture(pbr, "specularGlossinessTexture");
    if (!map.present()) {
        // A metal's colour is its specular one, so this would lose a diffuse texture.
        if (material.base_texture.present()) return;
        material.metallic = solve_metallic(brightest(diffuse), brightest(specular));
        material.base_colour =
            glm::mix(glm::vec3(diffuse), specular, material.metallic * material.metallic);
        return;
    }
    const int colour = material.base_texture.image;
    material.metallic = brightest(specular);
    material.roughness = 1;
    material.metallic_roughness_texture = map;
    material.metallic_roughness_texture.image =
        draft_.images.add_derived(colour, map.image, recipes::metal_from_specular);
    if (colour < 0) return;
    material.base_texture.image =
        draft_.images.add_derived(colour, map.image, recipes::base_from_specular);
}

TextureUse Materials::texture(const Json& owner, const char* slot) {
    const Json& reference = member(owner, slot);
    if (!reference.contains("index")) return {};
    const std::size_t uv_set = uv_set_of(reference);
    if (uv_set != uv_set_.value_or(uv_set)) {
        draft_.warnings.push_back(
            fmt::format("a {} is left out: it needs a second set of texture coordinates", slot));
        return {};
    }
    const Json& description = document_.entry("textures", reference.at("index"));
    if (source_of(description).is_null()) return {};
    uv_set_ = uv_set;

    TextureUse use{.image = image(source_of(description))};
    if (description.contains("sampler")) {
        const Json& sampler = document_.entry("samplers", description.at("sampler"));
        use.wrap_u = wrap_of(sampler, "wrapS");
        use.wrap_v = wrap_of(sampler, "wrapT");
    }
    apply_transform(extension(reference, "KHR_texture_transform"), use);
    return use;
}

int Materials::image(const Json& index) {
    const auto [known, is_new] = images_.try_emplace(whole(index));
    if (!is_new) return known->second;
    const Json& description = document_.entry("images", index);
    const auto uri = value_or<std::string>(description, "uri", "data:");
    if (!uri.starts_with("data:")) return known->second = draft_.images.add_file(uri);
    const auto name = value_or<std::string>(description, "name", "");
    return known->second = draft_.images.add_encoded(
               name.empty() ? fmt::format("number {}", whole(index)) : name,
               description.contains("bufferView")
                   ? std::string(document_.view(description.at("bufferView")))
                   : decode_data_uri(uri));
}

}  // namespace twinray::importer::gltf
