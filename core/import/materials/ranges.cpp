#include "core/import/materials/ranges.hpp"

#include <algorithm>

namespace twinray::importer {
namespace {

constexpr float huge = 1e6F;

void clamp(float& value, float low, float high) {
    value = value > low ? std::min(value, high) : low;
}

template <int size>
void clamp(glm::vec<size, float>& vector, float low, float high) {
    for (int i = 0; i < size; ++i) clamp(vector[i], low, high);
}

}  // namespace

void clamp_to_ranges(Material& material) {
    for (float* share :
         {&material.opacity, &material.metallic, &material.roughness, &material.transmission,
          &material.alpha_cutoff, &material.specular, &material.coat, &material.coat_roughness,
          &material.sheen_roughness, &material.anisotropy, &material.iridescence}) {
        clamp(*share, 0, 1);
    }
    for (glm::vec3* albedo : {&material.base_colour, &material.sheen}) clamp(*albedo, 0, 1);
    for (glm::vec3* colour :
         {&material.emission, &material.specular_colour, &material.absorption}) {
        clamp(*colour, 0, huge);
    }
    for (float* number :
         {&material.normal_scale, &material.coat_normal_scale, &material.anisotropy_rotation}) {
        clamp(*number, -huge, huge);
    }
    for (float* index : {&material.ior, &material.film_ior}) clamp(*index, 1, infinite_ior);
    clamp(material.film_thickness, 0, huge);
    // An Abbe number of 1, far beyond any glass.
    constexpr float most_dispersion = 20;
    clamp(material.dispersion, 0, most_dispersion);
    for (const TextureSlot& slot : texture_slots) {
        clamp((material.*slot.use).to_u, -huge, huge);
        clamp((material.*slot.use).to_v, -huge, huge);
    }
}

}  // namespace twinray::importer
