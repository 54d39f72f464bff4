// The knight's head, sculpted as a field that is negative inside it. It looks along +X.

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <initializer_list>

#include "core/builtin/chess/isosurface.hpp"
#include "core/builtin/chess/meshes.hpp"

namespace twinray::builtin::chess {
namespace {

struct Ball {
    glm::vec3 centre;
    float radius;
};

float ball(glm::vec3 p, const Ball& shape) {
    return glm::distance(p, shape.centre) - shape.radius;
}

/// Joins two shapes with a fillet of about this width (Quilez's polynomial smooth minimum).
float join(float a, float b, float fillet) {
    const float overlap = std::max(fillet - std::abs(a - b), 0.0F);
    return std::min(a, b) - overlap * overlap / (4 * fillet);
}

float carve(float from, float hollow, float fillet) {
    return -join(-from, hollow, fillet);
}

/// A ball swept along a chain of them, and pressed to `thickness` times its width along Z.
float limb(glm::vec3 p, std::initializer_list<Ball> chain, float thickness = 1) {
    p.z /= thickness;
    float nearest = 1;
    for (const Ball* a = chain.begin(); a + 1 != chain.end(); ++a) {
        const Ball& b = a[1];
        const glm::vec3 axis = b.centre - a->centre;
        const float t =
            glm::clamp(glm::dot(p - a->centre, axis) / glm::dot(axis, axis), 0.0F, 1.0F);
        nearest =
            std::min(nearest, ball(p, {a->centre + t * axis, glm::mix(a->radius, b.radius, t)}));
    }
    return nearest * thickness;
}

float neck(glm::vec3 p) {
    const float crest = limb(p,
                             {{{-0.02F, 0.24F, 0}, 0.20F},
                              {{-0.07F, 0.45F, 0}, 0.17F},
                              {{-0.105F, 0.62F, 0}, 0.165F},
                              {{-0.11F, 0.77F, 0}, 0.155F},
                              {{-0.085F, 0.90F, 0}, 0.145F},
                              {{-0.04F, 0.99F, 0}, 0.13F},
                              {{0.03F, 1.05F, 0}, 0.11F}},
                             0.72F);
    const float chest = limb(
        p, {{{0.06F, 0.26F, 0}, 0.15F}, {{0.115F, 0.41F, 0}, 0.165F}, {{-0.03F, 0.70F, 0}, 0.09F}},
        0.85F);
    return join(crest, chest, 0.06F);
}

/// A ridge down the back of the neck, combed into locks that fan out from the throat.
float mane(glm::vec3 p) {
    const float ridge = limb(p,
                             {{{-0.17F, 0.27F, 0}, 0.07F},
                              {{-0.225F, 0.47F, 0}, 0.085F},
                              {{-0.255F, 0.65F, 0}, 0.095F},
                              {{-0.25F, 0.82F, 0}, 0.10F},
                              {{-0.205F, 0.97F, 0}, 0.10F},
                              {{-0.125F, 1.08F, 0}, 0.09F},
                              {{-0.03F, 1.135F, 0}, 0.07F},
                              {{0.10F, 1.135F, 0}, 0.035F}},
                             0.55F);
    return ridge + 0.004F * std::sin(40 * std::atan2(p.y - 0.66F, 0.2F - p.x));
}

float head(glm::vec3 p) {
    const float face = limb(
        p,
        {{{0.07F, 1.035F, 0}, 0.112F}, {{0.22F, 0.945F, 0}, 0.08F}, {{0.365F, 0.835F, 0}, 0.066F}},
        0.92F);
    const float jaw = limb(p, {{{0.11F, 0.90F, 0}, 0.07F}, {{0.30F, 0.755F, 0}, 0.04F}}, 1.2F);
    const float cheek =
        limb(p, {{{0.075F, 0.95F, 0.13F}, 0.115F}, {{0.11F, 0.915F, 0.11F}, 0.105F}}, 0.5F);
    float shape = join(join(face, jaw, 0.035F), cheek, 0.018F);

    const float mouth =
        limb(p, {{{0.275F, 0.815F, 0}, 0.012F}, {{0.39F, 0.735F, 0}, 0.02F}}, 12) / 12;
    shape = carve(shape, mouth, 0.012F);
    shape = join(shape, ball(p, {{0.372F, 0.862F, 0.036F}, 0.037F}), 0.015F);
    shape = carve(shape, ball(p, {{0.398F, 0.862F, 0.052F}, 0.021F}), 0.012F);

    const float brow =
        limb(p, {{{0.115F, 1.078F, 0.075F}, 0.025F}, {{0.19F, 1.04F, 0.06F}, 0.02F}});
    shape = carve(join(shape, brow, 0.02F), ball(p, {{0.16F, 1.028F, 0.108F}, 0.032F}), 0.012F);
    return join(shape, ball(p, {{0.153F, 1.028F, 0.073F}, 0.027F}), 0.004F);
}

float ear(glm::vec3 p) {
    const float cone = limb(p, {{{0.01F, 1.11F, 0.06F}, 0.036F},
                                {{0.02F, 1.185F, 0.07F}, 0.038F},
                                {{0.05F, 1.275F, 0.072F}, 0.014F}});
    const float hollow =
        limb(p, {{{0.045F, 1.16F, 0.095F}, 0.018F}, {{0.055F, 1.22F, 0.098F}, 0.014F}});
    return carve(cone, hollow, 0.012F);
}

float horse(glm::vec3 p) {
    constexpr float sunk_into_base = 0.21F;
    p.z = std::abs(p.z);
    const float body = join(join(neck(p), head(p), 0.02F), mane(p), 0.01F);
    return std::max(join(body, ear(p), 0.02F), sunk_into_base - p.y);
}

}  // namespace

Mesh horse_head(MaterialId material) {
    constexpr float cell = 0.0255F;
    return isosurface(horse, {-0.42F, 0.17F, -8.5F * cell}, {36, 47, 18}, cell, material);
}

}  // namespace twinray::builtin::chess
