#pragma once

// The meshes of the chess set. A square has side 1, and the pieces stand on the origin.

#include "core/scene/graph.hpp"

namespace twinray::builtin::chess {

/// Indexes `materials()`.
enum MaterialId : std::uint32_t {
    maple,
    walnut,
    mahogany,
    boxwood,
    ebony,
    brass,
    steel,
    clear_glass,
    ruby_glass,
    material_count,
};

std::vector<Material> materials();

inline constexpr float board_underside = -0.42F;

/// Its top is at height 0, and White sits at +Z.
Mesh board();

// These four are each one closed surface, so they can be glass.
Mesh pawn(MaterialId material);
Mesh rook(MaterialId material);
Mesh bishop(MaterialId material);
Mesh queen(MaterialId material);

Mesh king(MaterialId material);
/// It looks along +X.
Mesh knight(MaterialId material);
/// The knight without its base, which must reach a height of 0.27.
Mesh horse_head(MaterialId material);

}  // namespace twinray::builtin::chess
