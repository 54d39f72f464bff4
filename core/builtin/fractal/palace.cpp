#include <tbb/parallel_for.h>

#include <array>

#include "core/builtin/builtin.hpp"
#include "core/builtin/fractal/parts.hpp"
#include "core/builtin/scenes.hpp"

namespace twinray::builtin {
namespace {

using namespace palace;

/// Chosen so that each level has about three times the triangles of the one before.
constexpr std::array<float, max_fractal_level + 1> grain_of_level{
    0.65F, 0.53F, 0.4F, 0.22F, 0.11F, 0.055F, 0.032F, 0.0152F, 0.0072F, 0.0032F, 0.0015F};

/// A tower is left out if the grain is more than this share of its reach.
constexpr float coarsest_tower = 1.3F;

std::vector<Material> materials() {
    std::vector<Material> all(finish_count);
    all[marble] = {.base_colour = {0.80F, 0.73F, 0.61F}, .roughness = 0.55F};
    all[sandstone] = {.base_colour = {0.42F, 0.11F, 0.055F}, .roughness = 0.8F};
    all[paving] = {.base_colour = {0.42F, 0.31F, 0.21F}, .roughness = 0.7F};
    all[window] = {.base_colour = {0.012F, 0.03F, 0.06F}, .roughness = 0.4F};
    all[turquoise] = {.base_colour = {0.015F, 0.28F, 0.36F}, .roughness = 0.22F};
    all[gold] = {.base_colour = {1.0F, 0.70F, 0.25F}, .metallic = 1, .roughness = 0.24F};
    all[lawn] = {.base_colour = {0.08F, 0.17F, 0.035F}, .roughness = 0.9F};
    all[foliage] = {.base_colour = {0.03F, 0.10F, 0.03F}, .roughness = 0.9F};
    all[water] = {.base_colour = {0.015F, 0.13F, 0.19F}, .roughness = 0.02F};
    return all;
}

/// One model for each rank that is large enough to show. Smaller ranks need less detail.
std::vector<Mesh> towers_by_rank(float grain) {
    const int ranks = 1 + static_cast<int>(std::log(grain / coarsest_tower) / std::log(rank_ratio));
    std::vector<Mesh> towers(ranks);
    tbb::parallel_for(0, ranks, [&](int rank) {
        const float own_grain = grain / std::pow(rank_ratio, static_cast<float>(rank));
        towers[rank] = tower(rank == 1 || rank == 2 ? turquoise : gold, own_grain);
    });
    return towers;
}

}  // namespace

Mesh fractal_building(int level, const std::stop_token& stop) {
    const float grain = grain_of_level.at(level);
    const std::vector<Mesh> towers = towers_by_rank(grain);
    const Mesh site = grounds(grain);
    const std::vector<Perch> on_tower = tower_perches();

    // A tower goes on every perch, and brings perches of its own.
    std::vector<Instance> instances{{&site, {}}};
    for (std::vector<Perch> open = grounds_perches(grain); !open.empty();) {
        const auto [placement, rank] = open.back();
        open.pop_back();
        if (rank >= static_cast<int>(towers.size())) continue;
        instances.push_back({&towers[rank], placement});
        for (const Perch& perch : on_tower) {
            open.push_back({placement * perch.placement, rank + perch.ranks});
        }
    }
    Mesh mesh = assemble(instances, stop);
    mesh.materials = materials();
    return mesh;
}

}  // namespace twinray::builtin
