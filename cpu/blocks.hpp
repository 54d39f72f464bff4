#pragma once

#include <glm/vec2.hpp>

#include "core/mlaa/edges.hpp"

namespace twinray::cpu {

/// Threads share out a picture in squares of this side.
inline constexpr int block_side = mlaa::word_bits;

/// A picture's blocks, row by row.
struct Blocks {
    explicit Blocks(Size size)
        : across(pieces_to_cover(size.width, block_side)),
          down(pieces_to_cover(size.height, block_side)) {}

    [[nodiscard]] int count() const { return across * down; }
    [[nodiscard]] glm::ivec2 corner(int i) const {
        return glm::ivec2(i % across, i / across) * block_side;
    }

    int across;
    int down;
};

}  // namespace twinray::cpu
