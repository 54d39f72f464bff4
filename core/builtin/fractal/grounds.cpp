#include "core/builtin/fractal/elements.hpp"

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

Assembly minaret(float grain) {
    constexpr int stages = 4;
    constexpr Storey base{8, 0.25F, 0, 0.6F, {1, 1}, red};
    Assembly whole = storey(base, grain);
    const int sides = 4 + sides_for(0.2F, grain);
    const float stage_height = (minaret_top - base.roof) / stages;
    for (int stage = 0; stage < stages; ++stage) {
        const float r = 0.18F - 0.02F * stage;
        const float top = base.roof + stage_height * (stage + 1);
        add(whole, lathe({{r, top - stage_height}, {r - 0.02F, top - 0.12F}}, sides, {marble, 50}));
        add(whole, lathe({{r - 0.02F, top - 0.12F},
                          {r + 0.01F, top - 0.06F},
                          {r + 0.08F, top - 0.03F},
                          {r + 0.08F, top},
                          {0, top}},
                         sides, {sandstone, 25}));
    }
    return whole;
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
Assembly garden(float grain) {
    const Assembly cypress =
        lathe(trace({{{0.012F, 0}}, {{0.012F, 0.04F}}, {{0.05F, 0.17F}, 60}, {{0, 0.42F}, 12}},
                    tolerance_for(grain)),
              4 + sides_for(0.05F, grain), {foliage, 60});
    constexpr float half_length = 1.15F;
    constexpr int trees = 6;
    Assembly bed = box({-half_length, -0.01F, 2.86F}, {half_length, 0.012F, 3.18F}, lawn);
    add(bed, box({-half_length, -0.01F, 3.26F}, {half_length, 0.014F, 3.62F}, marble));
    add(bed, box({0.04F - half_length, 0, 3.3F}, {half_length - 0.04F, 0.018F, 3.58F}, water));
    for (int i = 0; i < trees; ++i) {
        add(bed, cypress, {{half_length * ((2 * i + 1.0F) / trees - 1), 0, 3.03F}});
    }
    Assembly whole;
    for (const float side : {-1.0F, 1.0F}) add(whole, bed, {{side * 1.62F, 0, 0}});
    add(whole, stairs(grain), {{0, 0, terrace.reach}});
    return whole;
}

Mesh pavement() {
    constexpr float r = garden_reach;
    Mesh mesh =
        lathe({{0, -0.12F}, {r + 0.04F, -0.12F}, {r + 0.04F, -0.03F}, {r, 0}}, 4, {sandstone, 10});
    add(mesh, lathe({{r, 0}, {0, 0}}, 4, {paving}));
    return mesh;
}

Assembly four_of(const Assembly& shape, const Transform& first = {}) {
    Assembly four;
    add_around(four, merge_light_meshes(shape), 4, first);
    return four;
}

}  // namespace

std::vector<NamedAssembly> grounds(float grain) {
    std::vector<NamedAssembly> parts{{"pavement", pavement()},
                                     {"terrace", storey(terrace, grain)},
                                     {"cloister", storey(cloister, grain)},
                                     {"podium", storey(podium, grain)}};
    if (grain < grain_for_outbuildings) {
        parts.push_back(
            {"bastions", four_of(storey(bastion, grain), {{bastion_offset, 0, bastion_offset}})});
        parts.push_back(
            {"gatehouses", four_of(storey(gatehouse, grain), {{0, 0, gatehouse_offset}})});
    }
    if (grain < grain_for_garden) parts.push_back({"gardens", four_of(garden(grain))});
    if (grain < grain_for_minarets) {
        parts.push_back(
            {"minarets", four_of(minaret(grain), {{minaret_offset, 0, minaret_offset}})});
    }
    for (NamedAssembly& part : parts) part.assembly = merge_light_meshes(part.assembly);
    return parts;
}

std::vector<std::pair<std::string, Perches>> grounds_perches(float grain) {
    constexpr float diagonal = std::numbers::sqrt2_v<float>;
    std::vector<std::pair<std::string, Perches>> rings{
        {"great tower", {1, {0, podium.roof}, 0, 0}}};
    if (grain < grain_for_outbuildings) {
        rings.push_back(
            {"bastion towers", {4, {diagonal * bastion_offset, bastion.roof}, pi / 4, 1}});
        rings.push_back({"gatehouse towers", {4, {gatehouse_offset, gatehouse.roof}, 0, 2}});
    }
    if (grain < grain_for_minarets) {
        rings.push_back(
            {"minaret towers", {4, {diagonal * minaret_offset, minaret_top}, pi / 4, 3}});
    }
    return rings;
}

}  // namespace twinray::builtin::palace
