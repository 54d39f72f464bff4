#include <array>
#include <cmath>

#include "core/builtin/patterns.hpp"
#include "core/builtin/room/meshes.hpp"

namespace twinray::builtin::room {
namespace {

constexpr float tolerance = 0.0001F;
constexpr int round_sides = 48;

/// It stands from x = 0 to its thickness, with its spine at z = 0. `choice` picks its cover.
Mesh book(glm::vec3 size, float choice) {
    constexpr std::array<glm::vec3, 8> covers{{{0.45F, 0.08F, 0.04F},
                                               {0.03F, 0.08F, 0.17F},
                                               {0.75F, 0.68F, 0.55F},
                                               {0.65F, 0.36F, 0.06F},
                                               {0.05F, 0.2F, 0.2F},
                                               {0.8F, 0.78F, 0.72F},
                                               {0.04F, 0.04F, 0.04F},
                                               {0.62F, 0.33F, 0.22F}}};
    constexpr float board = 0.003F;
    Mesh mesh = box({0, 0, -board}, {size.x, size.y, 0}, paint);
    for (const float x : {0.0F, size.x - board})
        add(mesh, box({x, 0, -size.z}, {x + board, size.y, -board}, paint));
    mesh = tinted(mesh, covers.at(static_cast<std::size_t>(choice * covers.size())));
    add(mesh,
        tinted(box({board, board, board - size.z}, {size.x - board, size.y - board, -board}, cloth),
               {0.8F, 0.76F, 0.65F}));
    add(mesh, box({board, 0.7F * size.y, 0}, {size.x - board, 0.76F * size.y, 0.0005F}, brass));
    return mesh;
}

}  // namespace

Mesh row_of_books(float length, unsigned seed) {
    Mesh mesh;
    float x = 0;
    for (unsigned i = 0;; ++i) {
        const glm::vec3 chance = random_point(seed, i);
        const glm::vec3 size(0.02F + 0.028F * chance.x, 0.21F + 0.09F * chance.y, 0.18F);
        if (x + size.x > length) return mesh;
        add(mesh, book(size, chance.z), {{x, 0, -0.02 * chance.x}});
        x += size.x + 0.0015F;
    }
}

Mesh pile_of_books(unsigned count, unsigned seed) {
    constexpr float thickness = 0.03F;
    const glm::dquat on_its_side = glm::angleAxis(double{pi} / 2, glm::dvec3(0, 0, 1));
    Mesh mesh;
    for (unsigned i = 0; i < count; ++i) {
        const glm::vec3 chance = random_point(seed, i);
        const glm::vec3 size(thickness, 0.26F - 0.015F * i, 0.19F - 0.01F * i);
        const glm::dquat turn = about_y(0.4 * (chance.x - 0.5));
        add(mesh, book(size, chance.z),
            {turn * glm::dvec3(size.y / 2, i * thickness, size.z / 2), turn * on_its_side});
    }
    return mesh;
}

Mesh vase(float radius, float height, MaterialId material) {
    constexpr float wall = 0.006F;
    const float foot = 0.55F * radius;
    const float neck = 0.3F * radius;
    const glm::vec2 shoulder(0.62F * radius, 0.6F * height);
    const glm::vec2 inward(wall, 0);
    return lathe(trace({{{0, 0}},
                        {{foot, 0}},
                        {shoulder, 95},
                        {{neck, height}, -50},
                        {{neck - wall, height}, 180},
                        {shoulder - inward, 50},
                        {{foot - wall, 3 * wall}, -92},
                        {{0, 3 * wall}}},
                       tolerance),
                 round_sides, {material});
}

Mesh bowl(float radius, MaterialId material) {
    constexpr float wall = 0.008F;
    const float rim = 0.6F * radius;
    return lathe(trace({{{0, 0}},
                        {{0.35F * radius, 0}},
                        {{radius, rim}, 65},
                        {{radius - wall, rim}, 180},
                        {{0, wall}, -80}},
                       tolerance),
                 round_sides, {material});
}

Mesh ball(float radius, MaterialId material) {
    return lathe(trace({{{0, 0}}, {{0, 2 * radius}, 180}}, tolerance), round_sides, {material});
}

Mesh mirror() {
    constexpr float radius = 0.4F;
    constexpr int sides = 96;
    Mesh flat = lathe({{radius, 0.02F}, {0, 0.02F}}, sides, {chrome});
    add(flat, lathe(trace({{{radius + 0.018F, 0}},
                           {{radius + 0.018F, 0.035F}},
                           {{radius, 0.035F}, 180},
                           {{radius, 0.02F}}},
                          tolerance),
                    sides, {brass}));
    Mesh mesh;
    add(mesh, flat, {.rotation = glm::angleAxis(double{pi} / 2, glm::dvec3(1, 0, 0))});
    return mesh;
}

Mesh picture(glm::vec2 size, MaterialId print) {
    constexpr float mount = 0.07F;
    const glm::vec2 half = size / 2.0F;
    Mesh mesh = mapped(box({-half, 0}, {half, 0.022F}, print), {1 / size.x, 0, 0, 0.5F},
                       {0, -1 / size.y, 0, 0.5F});
    add(mesh, tinted(frame({-half - mount, 0}, {half + mount, 0.025F}, mount, plaster),
                     glm::vec3(0.88F)));
    constexpr float moulding = 0.018F;
    const glm::vec2 outer = half + mount + moulding;
    add(mesh, frame({-outer, 0}, {outer, 0.042F}, moulding, oak));
    return mesh;
}

}  // namespace twinray::builtin::room
