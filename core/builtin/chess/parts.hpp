#pragma once

// The parts of the chess set. A square has side 1, and the pieces stand on the origin.

#include "core/scene/mesh.hpp"

namespace twinray::builtin::chess {

/// Indexes `materials()`.
enum Finish : std::uint32_t {
    maple,
    walnut,
    mahogany,
    boxwood,
    ebony,
    brass,
    steel,
    clear_glass,
    ruby_glass,
    finish_count,
};

std::vector<Material> materials();

/// The one image that all woods tint. It tiles, and its fibres run along v.
Image wood_grain();

/// Its top is at height 0, and White sits at +Z.
Mesh board();

// These four are each one closed surface, so they can be glass.
Mesh pawn(Finish finish);
Mesh rook(Finish finish);
Mesh bishop(Finish finish);
Mesh queen(Finish finish);

Mesh king(Finish finish);
/// It looks along +X.
Mesh knight(Finish finish);
/// The knight without its base, which must reach a height of 0.27.
Mesh horse_head(Finish finish);

}  // namespace twinray::builtin::chess
