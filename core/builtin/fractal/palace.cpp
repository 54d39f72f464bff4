#include <tbb/parallel_for.h>

#include <array>

#include "core/builtin/builtin.hpp"
#include "core/builtin/fractal/elements.hpp"
#include "core/builtin/scenes.hpp"
#include "core/cancel.hpp"

namespace twinray::builtin {
namespace {

using namespace palace;

/// Chosen so that each level has about three times the triangles of the one before.
constexpr std::array<float, max_fractal_level + 1> grain_of_level{
    0.65F,   0.53F,   0.4F,    0.22F,   0.11F,    0.055F,   0.032F,
    0.0152F, 0.0072F, 0.0032F, 0.0015F, 0.00068F, 0.00033F, 0.00014F};

/// A tower is left out if the grain is more than this share of its reach.
constexpr float coarsest_tower = 1.3F;

std::vector<Material> materials() {
    std::vector<Material> all(material_count);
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

float scale_of_rank(int rank) {
    return std::pow(rank_ratio, static_cast<float>(rank));
}

/// Stands towers on a ring of perches that belongs to something of this rank, if they would show.
void add_towers(Assembly& whole, int rank, const Perches& perches,
                const std::vector<Assembly>& towers) {
    const std::size_t smaller = rank + perches.ranks;
    if (smaller >= towers.size()) return;
    add_around(whole, towers[smaller], perches.count,
               {.translation = turned(perches.point, perches.angle),
                .scale = glm::dvec3(scale_of_rank(perches.ranks))});
}

/// For each rank that is large enough to show, a tower with all that stand on it. Smaller ranks
/// need less detail, and the smallest merge into the meshes of those that carry them.
std::vector<Assembly> towers_by_rank(float grain, const std::stop_token& stop) {
    const int ranks = 1 + static_cast<int>(std::log(grain / coarsest_tower) / std::log(rank_ratio));
    std::vector<Assembly> towers(ranks);
    tbb::parallel_for(0, ranks, [&](int rank) {
        throw_if_stopped(stop);
        towers[rank] =
            tower(rank == 1 || rank == 2 ? turquoise : gold, grain / scale_of_rank(rank));
    });
    for (int rank = ranks; rank-- > 0;) {
        throw_if_stopped(stop);
        for (const Perches& perches : tower_perches())
            add_towers(towers[rank], rank, perches, towers);
        towers[rank] = merge_light_meshes(towers[rank]);
    }
    return towers;
}

}  // namespace

SceneGraph fractal_building(int level, const std::stop_token& stop) {
    const float grain = grain_of_level.at(level);
    const std::vector<Assembly> towers = towers_by_rank(grain, stop);
    std::vector<NamedAssembly> rings;
    for (const auto& [name, perches] : grounds_perches(grain)) {
        rings.push_back({name, {}});
        add_towers(rings.back().assembly, 0, perches, towers);
    }
    SceneGraph graph;
    graph.materials = materials();
    add_group(graph, "grounds", grounds(grain));
    add_group(graph, "towers", std::move(rings));
    return graph;
}

}  // namespace twinray::builtin
