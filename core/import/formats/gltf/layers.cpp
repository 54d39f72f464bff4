#include "core/import/formats/gltf/layers.hpp"

#include <glm/glm.hpp>

#include "core/import/materials/colour.hpp"
#include "core/import/materials/ranges.hpp"

namespace twinray::importer::gltf {
namespace {

void read_ior(const Json& refraction, Material& material) {
    material.ior = value_or(refraction, "ior", material.ior);
    if (material.ior == 0) material.ior = infinite_ior;
}

void read_specular(const Json& specular, Textures& textures, Material& material) {
    material.specular = value_or(specular, "specularFactor", material.specular);
    material.specular_colour = value_or(specular, "specularColorFactor", material.specular_colour);
    material.specular_texture = textures.read(specular, "specularTexture");
    material.specular_colour_texture = textures.read(specular, "specularColorTexture");
}

void read_transmission(const Json& transmission, Textures& textures, Material& material) {
    material.transmission = value_or(transmission, "transmissionFactor", 0.0F);
    if (material.transmission <= 0) return;
    material.transmission_texture = textures.read(transmission, "transmissionTexture");
}

/// Rays find the true thickness, so the stated one only tells a solid from a thin wall.
void read_volume(const Json& volume, const Json& dispersion, Material& material) {
    material.solid = material.transmission > 0 && value_or(volume, "thicknessFactor", 0.0F) > 0;
    if (!material.solid) return;
    material.dispersion = value_or(dispersion, "dispersion", 0.0F);
    const float distance = value_or(volume, "attenuationDistance", 0.0F);
    if (distance <= 0) return;
    constexpr float darkest = 1e-6F;
    const glm::vec3 colour = value_or(volume, "attenuationColor", glm::vec3(1));
    material.absorption = -glm::log(glm::clamp(colour, darkest, 1.0F)) / distance;
}

void read_coat(const Json& coat, Textures& textures, Material& material) {
    material.coat = value_or(coat, "clearcoatFactor", 0.0F);
    if (material.coat <= 0) return;
    material.coat_roughness = value_or(coat, "clearcoatRoughnessFactor", 0.0F);
    material.coat_normal_scale = value_or(member(coat, "clearcoatNormalTexture"), "scale", 1.0F);
    material.coat_texture = textures.read(coat, "clearcoatTexture");
    material.coat_roughness_texture = textures.read(coat, "clearcoatRoughnessTexture");
    material.coat_normal_texture = textures.read(coat, "clearcoatNormalTexture");
}

void read_sheen(const Json& sheen, Textures& textures, Material& material) {
    material.sheen = value_or(sheen, "sheenColorFactor", glm::vec3(0));
    if (brightest(material.sheen) <= 0) return;
    material.sheen_roughness = value_or(sheen, "sheenRoughnessFactor", 0.0F);
    material.sheen_texture = textures.read(sheen, "sheenColorTexture");
    material.sheen_roughness_texture = textures.read(sheen, "sheenRoughnessTexture");
}

void read_anisotropy(const Json& anisotropy, Textures& textures, Material& material) {
    material.anisotropy = value_or(anisotropy, "anisotropyStrength", 0.0F);
    if (material.anisotropy <= 0) return;
    material.anisotropy_rotation = value_or(anisotropy, "anisotropyRotation", 0.0F);
    material.anisotropy_texture = textures.read(anisotropy, "anisotropyTexture");
}

void read_iridescence(const Json& film, Textures& textures, Material& material) {
    material.iridescence = value_or(film, "iridescenceFactor", 0.0F);
    if (material.iridescence <= 0) return;
    material.film_ior = value_or(film, "iridescenceIor", material.film_ior);
    material.film_thickness = {
        value_or(film, "iridescenceThicknessMinimum", material.film_thickness.x),
        value_or(film, "iridescenceThicknessMaximum", material.film_thickness.y)};
    material.iridescence_texture = textures.read(film, "iridescenceTexture");
    material.film_thickness_texture = textures.read(film, "iridescenceThicknessTexture");
}

}  // namespace

void read_layers(const Json& description, Textures& textures, Material& material) {
    read_ior(extension(description, "KHR_materials_ior"), material);
    read_specular(extension(description, "KHR_materials_specular"), textures, material);
    read_transmission(extension(description, "KHR_materials_transmission"), textures, material);
    read_volume(extension(description, "KHR_materials_volume"),
                extension(description, "KHR_materials_dispersion"), material);
    read_coat(extension(description, "KHR_materials_clearcoat"), textures, material);
    read_sheen(extension(description, "KHR_materials_sheen"), textures, material);
    read_anisotropy(extension(description, "KHR_materials_anisotropy"), textures, material);
    read_iridescence(extension(description, "KHR_materials_iridescence"), textures, material);
}

}  // namespace twinray::importer::gltf
