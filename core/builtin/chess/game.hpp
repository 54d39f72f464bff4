#pragma once

// Turns the moves of a game into a clip.

#include <array>
#include <span>
#include <string_view>

#include "core/scene/graph.hpp"

namespace twinray::builtin::chess {

/// From square to square, as in "e2e4". Castling is written as the king's move. Promotion and en
/// passant are not played.
using Move = std::string_view;

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
// clang-format off
inline constexpr auto opera_game = std::to_array<Move>({
    "e2e4", "e7e5",   "g1f3", "d7d6",   "d2d4", "c8g4",   "d4e5", "g4f3",
    "d1f3", "d6e5",   "f1c4", "g8f6",   "f3b3", "d8e7",   "b1c3", "c7c6",
    "c1g5", "b7b5",   "c3b5", "c6b5",   "c4b5", "b8d7",   "e1c1", "a8d8",
    "d1d7", "d8d7",   "h1d1", "e7e6",   "b5d7", "f6d7",   "b3b8", "d7b8",
    "d1d8"});
// clang-format on

/// A piece in a graph. Two nodes place it, so that gliding and lifting are eased apart and can
/// overlap.
struct Piece {
    /// As in FEN, with White in capitals.
    char letter;
    /// Moves in the plane of the board.
    std::uint32_t carrier;
    /// The carrier's child, which has the mesh and moves up and down.
    std::uint32_t body;
};

/// The middle of a square such as "e4", on the board's top.
inline glm::dvec3 centre_of(std::string_view square) {
    return {square[0] - 'a' - 3.5, 0, 3.5 - (square[1] - '1')};
}

/// The pieces start where the graph has them. Each is carried clear of the others, and those that
/// are taken are stood beside the board. Throws for a move from an empty square.
Clip play(std::span<const Move> moves, const SceneGraph& graph, std::span<const Piece> pieces);

}  // namespace twinray::builtin::chess
