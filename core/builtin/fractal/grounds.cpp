#include "core/builtin/fractal/parts.hpp"

#include <algorithm>

namespace twinray::builtin::palace {
namespace {

constexpr Masonry red{sandstone, marble};
constexpr float garden_reach = 3.75F;
constexpr Storey terrace{4, 2.7F, 0, 0.42F, {27, 1}, red};
constexpr Storey cloister{4, 1.75F, terrace.roof, 1.62F, {9, 2}, red};
constexpr Storey podium{4, 1.25F, cloister.roof, 2.75F, {5, 1}, red};
constexpr Storey bastion{4, 0.6F, terrace.roof, 2.05F, {3, 3}, red};
constexpr Storey gatehouse{4, 0.36F, terrace.roof, 1.72F, {1, 1}, red};
constexpr float bastion_offset = 1.88F;
constexpr float gatehouse_offset = 1.95F;
constexpr float minaret_offset = 3.3F;
constexpr float minaret_top = 3.3F;

// The grains below which each part appears.
constexpr float grain_for_outbuildings = 0.6F;
constexpr float grain_for_garden = 0.25F;
constexpr float grain_for_minarets = 0.15F;

Mesh minaret(float grain) {
    constexpr int stages = 4;
    constexpr Storey base{8, 0.25F, 0, 0.6F, {1, 1}, red};
    Mesh mesh = storey(base, grain);
    const int sides = 4 + sides_for(0.2F, grain);
    const float stage_height = (minaret_top - base.roof) / stages;
    for (int stage = 0; stage < stages; ++stage) {
        const float r = 0.18F - 0.02F * stage;
        const float top = base.roof + stage_height * (stage + 1);
        add(mesh, lathe({{r, top - stage_height}, {r - 0.02F, top - 0.12F}}, sides, {marble, 50}));
        add(mesh, lathe({{r - 0.02F, top - 0.12F},
                         {r + 0.01F, top - 0.06F},
                         {r + 0.08F, top - 0.03F},
                         {r + 0.08F, top},
                         {0, top}},
                        sides, {sandstone, 25}));
    }
    return mesh;
}

Mesh stairs(float grain) {
    constexpr float half_width = 0.3F;
    constexpr float run = 0.5F;
    const int steps = std::clamp(static_cast<int>(terrace.roof / grain) * 2, 3, 16);
    Mesh mesh;
    for (int step = 0; step < steps; ++step) {
        const float share = static_cast<float>(step) / steps;
        const float rise = (terrace.roof + 0.004F) / steps;
        add(mesh, box({-half_width, rise * step, -0.03F},
                      {half_width, rise * (step + 1), 0.04F + run * (1 - share)}, marble));
    }
    return mesh;
}

/// One side of the garden: on either hand of the stairs, a canal and a lawn with cypresses.
Mesh garden(float grain) {
    const Mesh cypress =
        lathe(trace({{{0.012F, 0}}, {{0.012F, 0.04F}}, {{0.05F, 0.17F}, 60}, {{0, 0.42F}, 12}},
                    tolerance_for(grain)),
              4 + sides_for(0.05F, grain), {foliage, 60});
    constexpr float half_length = 1.15F;
    constexpr int trees = 6;
    Mesh bed = box({-half_length, -0.01F, 2.86F}, {half_length, 0.012F, 3.18F}, lawn);
    add(bed, box({-half_length, -0.01F, 3.26F}, {half_length, 0.014F, 3.62F}, marble));
    add(bed, box({0.04F - half_length, 0, 3.3F}, {half_length - 0.04F, 0.018F, 3.58F}, water));
    for (int i = 0; i < trees; ++i) {
        add(bed, cypress, {{half_length * ((2 * i + 1.0F) / trees - 1), 0, 3.03F}});
    }
    Mesh mesh;
    for (const float side : {-1.0F, 1.0F}) add(mesh, bed, {{side * 1.62F, 0, 0}});
    add(mesh, stairs(grain), {{0, 0, terrace.reach}});
    return mesh;
}

}  // namespace

Mesh grounds(float grain) {
    constexpr float r = garden_reach;
    Mesh mesh =
        lathe({{0, -0.12F}, {r + 0.04F, -0.12F}, {r + 0.04F, -0.03F}, {r, 0}}, 4, {sandstone, 10});
    add(mesh, lathe({{r, 0}, {0, 0}}, 4, {paving}));
    for (const Storey& shape : {terrace, cloister, podium}) add(mesh, storey(shape, grain));
    if (grain < grain_for_outbuildings) {
        add_around(mesh, storey(bastion, grain), 4, {{bastion_offset, 0, bastion_offset}});
        add_around(mesh, storey(gatehouse, grain), 4, {{0, 0, gatehouse_offset}});
    }
    if (grain < grain_for_garden) add_around(mesh, garden(grain), 4);
    if (grain < grain_for_minarets) {
        add_around(mesh, minaret(grain), 4, {{minaret_offset, 0, minaret_offset}});
    }
    return mesh;
}

std::vector<Perch> grounds_perches(float grain) {
    constexpr float diagonal = std::numbers::sqrt2_v<float>;
    std::vector<Perch> perches{{{{0, podium.roof, 0}}, 0}};
    if (grain < grain_for_outbuildings) {
        add_perches(perches, 4, {diagonal * bastion_offset, bastion.roof}, pi / 4, 1);
        add_perches(perches, 4, {gatehouse_offset, gatehouse.roof}, 0, 2);
    }
    if (grain < grain_for_minarets) {
        add_perches(perches, 4, {diagonal * minaret_offset, minaret_top}, pi / 4, 3);
    }
    return perches;
}

}  // namespace twinray::builtin::palace
