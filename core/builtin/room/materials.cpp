#include "core/builtin/room/meshes.hpp"

namespace twinray::builtin::room {
namespace {

Material matt(float roughness) {
    return {.base_colour = glm::vec3(1), .roughness = roughness};
}

Material printed(ImageId image, float roughness) {
    return {.base_colour = glm::vec3(1), .roughness = roughness, .base_texture = {.image = image}};
}

Material metal(glm::vec3 colour, float roughness) {
    return {.base_colour = colour, .metallic = 1, .roughness = roughness};
}

Material glass(glm::vec3 absorption) {
    return {.base_colour = glm::vec3(1),
            .roughness = 0,
            .transmission = 1,
            .solid = true,
            .absorption = absorption};
}

}  // namespace

std::vector<Material> materials() {
    std::vector<Material> all(material_count);
    all[plaster] = matt(0.9F);
    all[paint] = matt(0.45F);
    all[cloth] = matt(1);
    all[glaze] = matt(0.12F);
    all[foliage] = matt(0.38F);
    all[kilim] = printed(kilim_image, 1);
    all[sunset_print] = printed(sunset_image, 0.8F);
    all[arches_print] = printed(arches_image, 0.8F);
    all[oak] = {.base_colour = {0.62F, 0.39F, 0.2F},
                .roughness = 0.33F,
                .base_texture = {.image = grain_image}};
    all[lacquered_walnut] = {.base_colour = {0.16F, 0.065F, 0.022F},
                             .roughness = 0.6F,
                             .coat = 1,
                             .coat_roughness = 0.03F,
                             .base_texture = {.image = grain_image}};
    all[velvet] = {.base_colour = {0.008F, 0.06F, 0.13F},
                   .roughness = 0.9F,
                   .specular = 0.2F,
                   .sheen = {0.12F, 0.5F, 0.75F},
                   .sheen_roughness = 0.45F};
    all[brass] = metal({0.95F, 0.72F, 0.36F}, 0.2F);
    all[chrome] = metal(glm::vec3(0.92F), 0);
    all[brushed_steel] = metal({0.78F, 0.78F, 0.8F}, 0.22F);
    all[brushed_steel].anisotropy = 0.75F;
    all[lustre] = metal(glm::vec3(0.45F), 0.1F);
    all[lustre].iridescence = 1;
    all[lustre].film_ior = 1.8F;
    all[lustre].film_thickness = glm::vec2(420);
    all[clear_glass] = glass(glm::vec3(0));
    all[amber_glass] = glass({3, 22, 90});
    all[green_glass] = glass({45, 8, 20});
    all[lamp_shade] = {
        .base_colour = {0.5F, 0.45F, 0.38F}, .emission = {0.9F, 0.55F, 0.24F}, .roughness = 1};
    return all;
}

}  // namespace twinray::builtin::room
