#include "core/import/formats/assimp/materials.hpp"

#include <cmath>
#include <cstring>

#include "core/import/error.hpp"

namespace twinray::importer {
namespace {

template <class Value>
std::optional<Value> get(const aiMaterial& material, const char* key, unsigned slot, unsigned i) {
    Value value{};
    return material.Get(key, slot, i, value) == AI_SUCCESS ? std::optional(value) : std::nullopt;
}

std::optional<glm::vec3> colour(const aiMaterial& material, const char* key, unsigned, unsigned) {
    const auto c = get<aiColor3D>(material, key, 0, 0);
    return c ? std::optional(glm::vec3(c->r, c->g, c->b)) : std::nullopt;
}

Wrap wrap_of(std::optional<int> stated) {
    const int mode = stated.value_or(aiTextureMapMode_Wrap);
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    const bool clamps = mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal;
    return clamps ? Wrap::clamp : Wrap::repeat;
}

/// Assimp scales, then turns about the image's centre, then shifts.
void apply(const aiUVTransform& transform, TextureUse& use) {
    const float c = std::cos(transform.mRotation);
    const float s = std::sin(transform.mRotation);
    const aiVector2D scale = transform.mScaling;
    const aiVector2D shift = transform.mTranslation;
    if (scale.x == 0 || scale.y == 0) return;
    use.to_u = {c * scale.x, -s * scale.y, (1 - c + s) / 2 + shift.x};
    use.to_v = glm::vec3(0, 0, 1) - glm::vec3(s * scale.x, c * scale.y, (1 - c - s) / 2 + shift.y);
}

/// Whether Assimp made the material up because the file has none.
bool is_placeholder(const aiMaterial& material) {
    const std::string name = get<aiString>(material, AI_MATKEY_NAME).value_or(aiString()).C_Str();
    return name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT";
}

}  // namespace

unsigned AssimpMaterials::uv_set(const aiMaterial& material) {
    return get<int>(material, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0)).value_or(0);
}

int AssimpMaterials::embedded_image(const aiTexture& texture, const std::string& name) {
    const auto [known, is_new] = embedded_.try_emplace(&texture);
    if (!is_new) return known->second;
    if (texture.mHeight == 0) {
        const std::string bytes(reinterpret_cast<const char*>(texture.pcData), texture.mWidth);
        return known->second = images_.add_encoded(name, bytes);
    }
    if (std::max(texture.mWidth, texture.mHeight) > max_image_side) {
        fail("texture {} is past the limit of {} pixels a side", name, max_image_side);
    }
    Image image({static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)});
    std::memcpy(image.pixels.data(), texture.pcData, image.pixels.size() * sizeof(Pixel));
    return known->second = images_.add_decoded(std::move(image));
}

TextureUse AssimpMaterials::texture(const aiMaterial& material, std::initializer_list<int> slots) {
    for (const int slot : slots) {
        const auto path = get<aiString>(material, AI_MATKEY_TEXTURE(slot, 0));
        if (!path || path->length == 0) continue;
        const aiTexture* embedded = scene_.scene().GetEmbeddedTexture(path->C_Str());
        TextureUse use =
            bottom_up_texture(embedded != nullptr ? embedded_image(*embedded, path->C_Str())
                                                  : images_.add_file(path->C_Str()));
        use.wrap_u = wrap_of(get<int>(material, AI_MATKEY_MAPPINGMODE_U(slot, 0)));
        use.wrap_v = wrap_of(get<int>(material, AI_MATKEY_MAPPINGMODE_V(slot, 0)));
        if (const auto transform = get<aiUVTransform>(material, AI_MATKEY_UVTRANSFORM(slot, 0))) {
            apply(*transform, use);
        }
        return use;
    }
    return {};
}

Material AssimpMaterials::convert(const aiMaterial& material, bool has_vertex_colours) {
    LegacyMaterial legacy;
    legacy.is_linear = scene_.is_from_blender();
    legacy.has_vertex_colours = has_vertex_colours;
    legacy.diffuse_map = texture(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    if (!legacy.diffuse_map.present() && is_placeholder(material)) {
        return plain_material(has_vertex_colours);
    }
    legacy.emission_map = texture(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    legacy.opacity_map = texture(material, {aiTextureType_OPACITY});
    legacy.metallic_map = texture(material, {aiTextureType_METALNESS});
    legacy.roughness_map = texture(material, {aiTextureType_DIFFUSE_ROUGHNESS});
    legacy.bump_map = texture(
        material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});

    // In these formats a texture takes the place of the colour; it does not multiply it.
    if (!legacy.diffuse_map.present()) {
        legacy.diffuse = colour(material, AI_MATKEY_BASE_COLOR);
        if (!legacy.diffuse) legacy.diffuse = colour(material, AI_MATKEY_COLOR_DIFFUSE);
    }
    legacy.specular = colour(material, AI_MATKEY_COLOR_SPECULAR);
    legacy.emission = colour(material, AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
    legacy.shininess = get<float>(material, AI_MATKEY_SHININESS).value_or(0);
    legacy.opacity = get<float>(material, AI_MATKEY_OPACITY).value_or(1);
    legacy.ior = get<float>(material, AI_MATKEY_REFRACTI).value_or(0);
    legacy.metallic = get<float>(material, AI_MATKEY_METALLIC_FACTOR);
    // Blender has no other places for these in FBX and DAE.
    if (scene_.is_from_blender()) {
        legacy.metallic = get<float>(material, AI_MATKEY_REFLECTIVITY);
        legacy.roughness_map = texture(material, {aiTextureType_SHININESS});
    }
    // Assimp also derives a roughness from FBX shininess, which falls below zero past 100.
    if (legacy.metallic) legacy.roughness = get<float>(material, AI_MATKEY_ROUGHNESS_FACTOR);
    return importer::convert(legacy, images_);
}

}  // namespace twinray::importer
