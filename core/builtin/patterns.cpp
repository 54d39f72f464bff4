#include "core/builtin/patterns.hpp"

#include <tbb/parallel_for.h>

#include <glm/glm.hpp>

namespace twinray::builtin {
namespace {

/// From 0 to 1, and unrelated to its neighbours'.
float lattice_value(glm::uvec2 corner) {
    std::uint32_t bits = corner.x * 0x9E3779B1U + corner.y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return static_cast<float>((bits ^ bits >> 13) * 0x297A2D39U >> 8) / (1 << 24);
}

/// How dark the wood is: wandering growth rings, broad streaks and fine pores.
float darkness(glm::vec2 at) {
    constexpr float rings = 22;
    const float year =
        glm::fract(rings * at.x + 3.6F * noise(at, {4, 2}) + 0.7F * noise(at, {16, 4}));
    const float late_wood = year * year * glm::smoothstep(1.0F, 0.82F, year);
    return 0.55F * late_wood + 0.3F * noise(at, {32, 2}) + 0.3F * noise(at, {256, 16});
}

}  // namespace

glm::vec3 random_point(unsigned seed, unsigned index) {
    const auto value = [&](unsigned axis) { return lattice_value({seed + 1, 3 * index + axis}); };
    return {value(0), value(1), value(2)};
}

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

Image paint_image(Size size, const std::function<glm::vec3(glm::vec2)>& levels_at) {
    Image image(size);
    tbb::parallel_for(0, size.height, [&](int y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::uvec3 colour =
                levels_at(glm::vec2(x, y) / glm::vec2(size.width, size.height));
            image.target().row(y)[x] = pixel_of({colour, 255});
        }
    });
    return image;
}

Image wood_grain() {
    static constexpr glm::vec3 early_wood(255, 255, 255);
    static constexpr glm::vec3 late_wood(196, 180, 162);
    return paint_image({512, 256},
                       [](glm::vec2 at) { return glm::mix(early_wood, late_wood, darkness(at)); });
}

}  // namespace twinray::builtin
