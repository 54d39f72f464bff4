// The BSDF by itself, in one lane.

#include "core/shading/bsdf/bsdf.hpp"

#include <gtest/gtest.h>

#include "tests/support/meshes.hpp"

namespace twinray::test {
namespace {

using Inputs = MaterialInputs<float, true>;

struct Lobe {
    const char* name;
    void (*set)(Inputs& inputs);
    /// How far a white one's albedo may be from 1.
    float tolerance = 0.015F;
    bool from_inside = false;
};

void make_glass(Inputs& inputs) {
    inputs.transmission = 1;
    inputs.refracts = true;
}

const std::array lobes{
    Lobe{"dielectric", [](Inputs&) {}},
    Lobe{"metal", [](Inputs& m) { m.metallic = 1; }},
    Lobe{"half metal", [](Inputs& m) { m.metallic = 0.5F; }},
    Lobe{"weak specular", [](Inputs& m) { m.layers.specular = 0.3F; }},
    Lobe{"pane", [](Inputs& m) { m.transmission = 1; }},
    Lobe{"glass", make_glass, 0.025F},
    Lobe{"glass from inside", make_glass, 0.04F, true},
    Lobe{"coat", [](Inputs& m) { m.layers.coat = 1; }},
    Lobe{"sheen", [](Inputs& m) { m.layers.sheen = glm::vec3(1); }, 0.025F},
    Lobe{"brushed metal",
         [](Inputs& m) {
             m.metallic = 1;
             m.layers.anisotropy = 0.6F;
         },
         0.08F},
    Lobe{"film on metal", [](Inputs& m) { m.metallic = m.layers.iridescence = 1; }, 0.02F}};

Bsdf<float, true> white(const Lobe& lobe, float roughness, float cosine) {
    static const auto cells = integrate_albedo_tables(
        std::array{Material{.transmission = 1, .solid = true, .sheen = glm::vec3(1)}});
    const glm::vec3 up(0, 0, 1);
    Inputs inputs{};
    inputs.base = glm::vec3(1);
    inputs.normal = inputs.layers.coat_normal = up;
    inputs.roughness = inputs.layers.coat_roughness = inputs.layers.sheen_roughness = roughness;
    inputs.ior = 1.5F;
    inputs.layers.specular = 1;
    inputs.layers.specular_colour = glm::vec3(1);
    inputs.layers.grain = {1, 0, 0};
    inputs.layers.film_ior = 1.3F;
    inputs.layers.film_thickness = 400;
    lobe.set(inputs);
    const glm::vec3 out(glm::vec2(0.8F, 0.6F) * std::sqrt(1 - cosine * cosine), cosine);
    return {{cells.data()}, inputs, out, lobe.from_inside, 0, 0.15F};
}

BsdfSample<float> draw(const Bsdf<float, true>& bsdf, Random& random) {
    return bsdf.sample(random.between(0, 1), glm::vec2{random.between(0, 1), random.between(0, 1)});
}

TEST(Bsdf, EveryLobeKeepsEnergyAtAnyRoughness) {
    constexpr std::uint32_t samples = 8192;
    for (const Lobe& lobe : lobes) {
        for (const float roughness : {0.0F, 0.2F, 0.5F, 1.0F}) {
            for (const float cosine : {0.15F, 0.6F, 1.0F}) {
                const auto bsdf = white(lobe, roughness, cosine);
                double albedo = 0;
                for (std::uint32_t i = 0; i < samples; ++i) {
                    const Sampler<float> sampler{7, i};
                    const auto drawn = bsdf.sample(sampler.point(1).x, sampler.point(2));
                    const auto [value, pdf] = bsdf.evaluate(drawn.direction);
                    if (drawn.valid && pdf > 0) albedo += value.y / pdf / samples;
                }
                EXPECT_NEAR(albedo, 1, lobe.tolerance)
                    << lobe.name << ", roughness " << roughness << ", cosine " << cosine;
            }
        }
    }
}

/// Pearson's statistic over cells of equal solid angle, in standard deviations above its mean.
double chi_squared_excess(const Bsdf<float, true>& bsdf) {
    constexpr int side = 10;
    constexpr int steps = 24;
    constexpr int samples = 20'000;
    std::array<double, std::size_t{side} * side> seen{};
    Random random(1);
    for (int i = 0; i < samples; ++i) {
        const auto [direction, valid, diffuse, transmitted] = draw(bsdf, random);
        const auto index = [](float share) {
            return std::clamp(static_cast<int>(share * side), 0, side - 1);
        };
        if (valid)
            seen.at(index(direction.z / 2 + 0.5F) * side +
                    index(std::atan2(direction.y, direction.x) / (2 * pi) + 0.5F)) += 1;
    }

    // Steps are even in the polar angle, which resolves lobes at the poles.
    double statistic = 0;
    int cells = 0;
    for (int cell = 0; cell < side * side; ++cell) {
        const glm::vec2 place(cell % side, cell / side);
        const float top = std::acos(2 * (place.y + 1) / side - 1);
        const float height = std::acos(2 * place.y / side - 1) - top;
        double expected = 0;
        for (int i = 0; i < steps * steps; ++i) {
            const glm::vec2 within = (glm::vec2(i % steps, i / steps) + 0.5F) / float{steps};
            const float turn = 2 * pi * ((place.x + within.x) / side - 0.5F);
            const float polar = top + within.y * height;
            const glm::vec3 direction(glm::vec2(std::cos(turn), std::sin(turn)) * std::sin(polar),
                                      std::cos(polar));
            expected += bsdf.evaluate(direction).pdf * std::sin(polar) * height * (2 * pi / side) *
                        samples / (steps * steps);
        }
        statistic += square(seen.at(cell) - expected) / std::max(expected, 5.0);
        cells += expected >= 5 ? 1 : 0;
    }
    return (statistic - cells) / std::sqrt(2.0 * cells);
}

TEST(Bsdf, EachSamplerFollowsItsPdf) {
    for (const Lobe& lobe : lobes) {
        for (const float cosine : {0.3F, 0.9F}) {
            EXPECT_LT(chi_squared_excess(white(lobe, 0.6F, cosine)), 5)
                << lobe.name << ", cosine " << cosine;
        }
    }
}

TEST(Bsdf, SmoothGlassBendsBySnellsLaw) {
    const glm::vec3 bent = white({"glass", make_glass}, 0, 0.6F).transmitted_direction();
    EXPECT_NEAR(glm::length(glm::vec2(bent)), 0.8F / 1.5F, 1e-5);
    EXPECT_LT(bent.z, 0);
}

TEST(Bsdf, AQuarterWaveFilmOnGlassCancelsItsReflection) {
    const float ior = std::sqrt(1.5F);
    EXPECT_LT(thin_film_reflectance(glm::vec3(0.04F), ior, 538 / (4 * ior), 1.0F).y, 0.002F);
    EXPECT_NEAR(thin_film_reflectance(glm::vec3(0.04F), ior, 538 / (2 * ior), 1.0F).y, 0.04F,
                0.003F);
}

}  // namespace
}  // namespace twinray::test
