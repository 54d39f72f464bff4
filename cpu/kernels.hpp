#pragma once

// The code that is compiled once for each instruction set, from `kernels/`. Each set has
// its own number of lanes, which picks it.

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/bvh/ray.hpp"
#include "core/engine.hpp"
#include "core/mlaa/edges.hpp"
#include "core/shading/frame_params.hpp"
#include "cpu/blocks.hpp"
#include "cpu/wide_bvh.hpp"

namespace twinray::cpu {

struct DrawnBlock {
    std::uint64_t rays;
    /// Whether it is known to be all black.
    bool blank;
};

/// A pixel's new colour.
struct Change {
    std::uint16_t x;
    std::uint16_t y;
    Pixel pixel;
};

template <int width>
struct Kernels {
    /// Traces the block at a corner. `kept_sums` holds the
    /// block's refined picture, if the frame has one. Leaves the rest undrawn after `stop`.
    static DrawnBlock draw_block(const WideBvh<width>& bvh, const FrameParams& frame,
                                 glm::ivec2 corner, ImageView target, float* kept_sums,
                                 const std::stop_token& stop);

    /// MLAA's first pass over the block at a corner.
    static void find_edges(ImageView picture, Size size, glm::ivec2 corner,
                           const mlaa::Edges& edges);

    /// MLAA's second pass over a block. Lists each pixel that changes and returns the list's end.
    static Change* blend_block(const mlaa::Edges& edges, ImageView picture, Size size,
                               glm::ivec2 corner, Change* changes);

    /// Finds the closest hits of `count` rays.
    static void cast(const WideBvh<width>& bvh, const FrameParams& frame, const Ray<float>* rays,
                     std::size_t count, Hit<float>* hits);
};

}  // namespace twinray::cpu
