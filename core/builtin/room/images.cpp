#include <array>
#include <cmath>
#include <glm/glm.hpp>

#include "core/builtin/patterns.hpp"
#include "core/builtin/room/meshes.hpp"

namespace twinray::builtin::room {
namespace {

// In sRGB levels.
constexpr glm::vec3 cream(236, 224, 200);
constexpr glm::vec3 ochre(218, 156, 62);
constexpr glm::vec3 rust(184, 70, 42);
constexpr glm::vec3 blush(226, 170, 140);
constexpr glm::vec3 teal(58, 112, 120);
constexpr glm::vec3 indigo(32, 52, 78);

/// Lays a colour over another where a signed distance is negative.
void lay(glm::vec3& under, glm::vec3 colour, float distance) {
    constexpr float edge = 0.003F;
    under = glm::mix(colour, under, glm::smoothstep(-edge, edge, distance));
}

/// Stepped diamonds inside a striped border, in unevenly dyed wool.
glm::vec3 kilim_at(glm::vec2 at) {
    constexpr glm::vec2 knots(192, 128);
    const glm::vec2 knot = (glm::floor(at * knots) + 0.5F) / knots;
    const glm::vec2 to_edge = (0.5F - glm::abs(knot - 0.5F)) * knots;
    const auto inset = static_cast<std::size_t>(std::min(to_edge.x, to_edge.y) / 2);
    const glm::vec2 in_tile = glm::abs(glm::fract(knot * glm::vec2(6, 4)) - 0.5F);
    const auto ring = static_cast<std::size_t>((in_tile.x + in_tile.y) * 10.6F);
    constexpr std::array border{cream, indigo, cream, ochre, ochre, cream, indigo};
    constexpr std::array field{cream, indigo, ochre, rust,  rust,  cream,
                               rust,  rust,   rust,  ochre, indigo};
    const glm::vec3 dye = inset < border.size() ? border.at(inset) : field.at(ring);
    return dye * (0.8F + 0.1F * noise(at, {4, 64}) + 0.12F * noise(at, {256, 256}));
}

glm::vec3 sunset_at(glm::vec2 at) {
    glm::vec3 colour = glm::mix(cream, blush, glm::smoothstep(0.0F, 0.7F, at.y));
    lay(colour, rust, glm::length((at - glm::vec2(0.62F, 0.36F)) * glm::vec2(1, 1.3F)) - 0.17F);
    for (float row = 0; const glm::vec3 hill : {ochre, glm::mix(teal, cream, 0.4F), teal, indigo}) {
        lay(colour, hill,
            0.52F + 0.11F * row + 0.06F * std::sin((5 + row) * at.x + 2.4F * row) - at.y);
        ++row;
    }
    return colour;
}

glm::vec3 arches_at(glm::vec2 at) {
    const float from_axis =
        glm::length(glm::vec2(at.x - 0.5F, 1.3F * std::min(at.y - 0.48F, 0.0F)));
    glm::vec3 colour = cream;
    for (float radius = 0.36F; const glm::vec3 band : {indigo, ochre, blush, rust}) {
        lay(colour, band, std::max(std::abs(from_axis - radius) - 0.038F, at.y - 0.88F));
        radius -= 0.095F;
    }
    return colour;
}

}  // namespace

std::vector<Image> images() {
    std::vector<Image> all(image_count);
    all[grain_image] = wood_grain();
    all[kilim_image] = paint_image({768, 512}, kilim_at);
    all[sunset_image] = paint_image({384, 512}, sunset_at);
    all[arches_image] = paint_image({384, 512}, arches_at);
    return all;
}

}  // namespace twinray::builtin::room
