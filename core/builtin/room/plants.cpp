#include <cmath>
#include <glm/glm.hpp>

#include "core/builtin/patterns.hpp"
#include "core/builtin/room/meshes.hpp"

namespace twinray::builtin::room {
namespace {

/// The turn from one leaf to the next on a stem.
constexpr float golden_angle = 2.39996F;

/// Of length 1 along +Z, folded at its midrib and drooping toward its tip.
Mesh leaf(int segments, float width) {
    std::vector<Ring> rings;
    for (int i = 0; i <= segments; ++i) {
        const float along = static_cast<float>(i) / segments;
        const float half = width * std::pow(4 * along * (1 - along), 0.65F) / 2;
        const float y = -0.3F * along * along;
        rings.push_back(
            {{half, y + 0.3F * half, along}, {0, y, along}, {-half, y + 0.3F * half, along}});
    }
    return loft(rings, {.material = foliage, .crease_degrees = 30, .closed = false});
}

/// A leaf's place: turned about +Y, raised from the level, and rolled about its midrib.
glm::dquat pointing(double turn, double rise, double roll) {
    return about_y(turn) * glm::dquat(glm::dvec3(-rise, 0, 0)) * glm::dquat(glm::dvec3(0, 0, roll));
}

struct Stem {
    glm::vec3 tip;
    float radius;
    unsigned leaves;
    float leaf_length;
};

/// It starts upright at the origin, and bends toward its tip. The lowest third is bare.
Mesh grow(const Stem& stem, glm::vec3 green) {
    const auto at = [&](float share) {
        return stem.tip * glm::vec3(share * share, share, share * share);
    };
    const Mesh blade = leaf(10, 0.6F);
    Mesh mesh;
    glm::vec3 below(0);
    for (unsigned i = 0; i < stem.leaves; ++i) {
        const float share = 0.35F + 0.65F * i / (stem.leaves - 1);
        const glm::vec3 chance = random_point(stem.leaves, i);
        add(mesh, tinted(rod(below, at(share), glm::vec2(stem.radius * (1.4F - share)), plaster),
                         {0.12F, 0.08F, 0.04F}));
        below = at(share);
        add(mesh, tinted(blade, green * (0.7F + 0.6F * chance.x)),
            {below, pointing(golden_angle * i, 0.1 + 0.6 * share + 0.4 * chance.y, chance.z - 0.5),
             glm::dvec3(stem.leaf_length * (0.8 + 0.3 * chance.z))});
    }
    return mesh;
}

}  // namespace

Mesh fig_tree() {
    constexpr float soil = 0.34F;
    Mesh mesh = tinted(lathe(trace({{{0, 0}},
                                    {{0.13F, 0}},
                                    {{0.19F, 0.38F}, 45},
                                    {{0.17F, 0.38F}, 180},
                                    {{0.17F, soil}}},
                                   0.0004F),
                             48, {glaze}),
                       {0.8F, 0.77F, 0.7F});
    add(mesh, tinted(lathe({{0.175F, soil}, {0, soil}}, 24, {cloth}), {0.03F, 0.02F, 0.012F}));
    for (const Stem& stem : {Stem{{0.05F, 1.45F, 0.05F}, 0.013F, 24, 0.29F},
                             Stem{{-0.24F, 0.95F, 0.14F}, 0.01F, 15, 0.27F},
                             Stem{{0.1F, 0.75F, 0.3F}, 0.009F, 11, 0.25F}}) {
        add(mesh, grow(stem, {0.06F, 0.2F, 0.035F}), {{0, soil, 0}});
    }
    return mesh;
}

Mesh sprigs() {
    Mesh mesh;
    for (const Stem& stem : {Stem{{-0.13F, 0.46F, 0.02F}, 0.002F, 13, 0.055F},
                             Stem{{0.11F, 0.52F, -0.04F}, 0.002F, 14, 0.055F},
                             Stem{{0.04F, 0.4F, 0.1F}, 0.002F, 10, 0.055F}}) {
        add(mesh, grow(stem, {0.16F, 0.3F, 0.14F}));
    }
    return mesh;
}

Mesh shrub(glm::vec3 radii, unsigned seed) {
    constexpr unsigned leaves = 1500;
    const Mesh blade = leaf(3, 0.55F);
    Mesh mesh;
    for (unsigned i = 0; i < leaves; ++i) {
        const glm::vec3 chance = random_point(seed, i);
        const float y = (i + 0.5F) / leaves;
        const glm::vec3 place = turned({std::sqrt(1 - y * y), y}, golden_angle * i);
        add(mesh,
            tinted(blade, glm::mix(glm::vec3(0.03F, 0.1F, 0.02F), {0.14F, 0.24F, 0.04F}, chance.y)),
            {place * radii * (0.65F + 0.35F * chance.x),
             pointing(golden_angle * i + 2 * chance.z - 1, chance.y - 0.4, chance.z - 0.5),
             glm::dvec3(0.17)});
    }
    return mesh;
}

}  // namespace twinray::builtin::room
