#include <tbb/parallel_for.h>

#include <cmath>
#include <glm/common.hpp>

#include "core/builtin/chess/meshes.hpp"

namespace twinray::builtin::chess {
namespace {

/// From 0 to 1, and unrelated to its neighbours'.
float lattice_value(glm::uvec2 corner) {
    std::uint32_t bits = corner.x * 0x9E3779B1U + corner.y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return static_cast<float>((bits ^ bits >> 13) * 0x297A2D39U >> 8) / (1 << 24);
}

/// Smooth value noise from 0 to 1 that tiles the unit square. The cell counts are powers of two.
float noise(glm::vec2 at, glm::uvec2 cells) {
    const glm::vec2 scaled = at * glm::vec2(cells);
    const glm::uvec2 cell(scaled);
    const glm::vec2 blend = glm::smoothstep(0.0F, 1.0F, scaled - glm::vec2(cell));
    const auto value = [&](unsigned x, unsigned y) {
        return lattice_value(((cell + glm::uvec2(x, y)) & (cells - 1U)) + cells);
    };
    return glm::mix(glm::mix(value(0, 0), value(1, 0), blend.x),
                    glm::mix(value(0, 1), value(1, 1), blend.x), blend.y);
}

/// How dark the wood is: wandering growth rings, broad streaks and fine pores.
float darkness(glm::vec2 at) {
    constexpr float rings = 22;
    const float year =
        glm::fract(rings * at.x + 3.6F * noise(at, {4, 2}) + 0.7F * noise(at, {16, 4}));
    const float late_wood = year * year * glm::smoothstep(1.0F, 0.82F, year);
    return 0.55F * late_wood + 0.3F * noise(at, {32, 2}) + 0.3F * noise(at, {256, 16});
}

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

Image wood_grain() {
    constexpr Size size{512, 256};
    constexpr glm::vec3 early_wood(255, 255, 255);
    constexpr glm::vec3 late_wood(196, 180, 162);
    Image image(size);
    tbb::parallel_for(0, size.height, [&](int y) {
        for (int x = 0; x < size.width; ++x) {
            const float dark = darkness(glm::vec2(x, y) / glm::vec2(size.width, size.height));
            const glm::uvec3 colour = glm::mix(early_wood, late_wood, dark);
            image.target().row(y)[x] = pixel_of({colour, 255});
        }
    });
    return image;
}

}  // namespace twinray::builtin::chess
