#pragma once

// The elements of the fractal palace. Each takes a `grain`: the size, in its own units, of the
// finest feature that is worth modelling. As that shrinks, arches fill with smaller arches and
// curves get smoother.

#include <cmath>

#include "core/builtin/assembly.hpp"
#include "core/builtin/shapes.hpp"

namespace twinray::builtin::palace {

/// Indexes the scene's materials.
enum MaterialId : std::uint32_t {
    marble,
    sandstone,
    paving,
    window,
    turquoise,
    gold,
    lawn,
    foliage,
    water,
    material_count,
};

/// A wall's two stones.
struct Masonry {
    MaterialId wall;
    MaterialId trim;
};

/// How far a curve may stray from its chords.
inline float tolerance_for(float grain) {
    return grain / 24;
}

/// How many sides a round thing of this radius needs: a multiple of 4.
inline int sides_for(float radius, float grain) {
    return 4 * static_cast<int>(std::ceil(1.6F * std::sqrt(radius / grain)));
}

/// A wall that faces +Z, centred on x = 0 and standing on y = 0, with a grid of arches in it.
Assembly arcade(glm::vec2 size, glm::ivec2 bays, Masonry masonry, float grain);

/// A regular polygon of walls, with a plinth below them and eaves and a flat roof above.
struct Storey {
    int sides;
    /// From the axis to a wall.
    float reach;
    float floor;
    float roof;
    /// Columns and rows of arches in each wall.
    glm::ivec2 bays;
    Masonry masonry;
    /// The width of a great arch in the middle of each wall, which then has `bays` on either side.
    float portal = 0;
};

Assembly storey(const Storey& shape, float grain);

/// A ribbed onion dome of radius about 1 on the origin, with a gilded finial.
Mesh dome(MaterialId material, float grain);

/// Each rank of tower is this much smaller than the one before.
inline constexpr float rank_ratio = 0.53F;

/// A ring of places for towers, evenly turned about +Y.
struct Perches {
    int count;
    /// Their distance from the axis, and their height.
    glm::vec2 point;
    /// Of the first, from +Z.
    float angle;
    /// How many ranks smaller those towers are than what they stand on.
    int ranks;
};

/// A square hall that reaches 1 from its axis, under an octagon, a drum and a dome.
Assembly tower(MaterialId dome_material, float grain);
std::vector<Perches> tower_perches();

/// Everything that the towers stand on: gardens, terraces, cloisters and minarets.
std::vector<NamedAssembly> grounds(float grain);

/// Each ring with the name of its towers.
std::vector<std::pair<std::string, Perches>> grounds_perches(float grain);

}  // namespace twinray::builtin::palace
