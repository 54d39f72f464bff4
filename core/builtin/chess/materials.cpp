#include "core/builtin/chess/meshes.hpp"

namespace twinray::builtin::chess {
namespace {

Material wood(glm::vec3 colour, float roughness) {
    return {.base_colour = colour, .roughness = roughness, .base_texture = {.image = 0}};
}

Material metal(glm::vec3 colour, float roughness) {
    return {.base_colour = colour, .metallic = 1, .roughness = roughness};
}

Material glass(glm::vec3 colour) {
    return {.base_colour = colour, .roughness = 0.02F, .transmission = 1, .solid = true};
}

}  // namespace

std::vector<Material> materials() {
    std::vector<Material> all(material_count);
    all[maple] = wood({0.60F, 0.40F, 0.20F}, 0.16F);
    all[walnut] = wood({0.15F, 0.06F, 0.026F}, 0.16F);
    all[mahogany] = wood({0.11F, 0.028F, 0.013F}, 0.2F);
    all[boxwood] = wood({0.93F, 0.82F, 0.62F}, 0.3F);
    all[ebony] = wood({0.035F, 0.028F, 0.028F}, 0.22F);
    all[brass] = metal({0.95F, 0.70F, 0.30F}, 0.14F);
    all[steel] = metal({0.24F, 0.25F, 0.28F}, 0.14F);
    all[clear_glass] = glass({0.93F, 0.97F, 0.98F});
    all[ruby_glass] = glass({0.82F, 0.16F, 0.17F});
    return all;
}

}  // namespace twinray::builtin::chess
