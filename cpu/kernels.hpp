#pragma once

// The code that is compiled once for each instruction set, from `kernels/`. Each set has
// its own number of lanes, which picks it.

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/bvh/ray.hpp"
#include "core/engine.hpp"
#include "core/film/sample_means.hpp"
#include "core/mlaa/edges.hpp"
#include "core/shading/frame_params.hpp"
#include "cpu/blocks.hpp"
#include "cpu/observation.hpp"
#include "cpu/wide_bvh.hpp"

namespace twinray {
struct FilmPass;
}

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
    /// Traces the block at a corner, into the film if there is one, and otherwise into `target`.
    /// Leaves the rest undrawn after `stop`. The observation is null for an ordinary frame.
    static DrawnBlock draw_block(const WideBvh<width>& bvh, const FrameParams& frame,
                                 glm::ivec2 corner, ImageView target, const SampleMeans& film,
                                 Observation* observation, const std::stop_token& stop);

    /// Runs a pass over some rows of a film.
    static void run_film_pass(const FilmPass& pass, int columns, int first, int end);

    /// MLAA's first pass over the block at a corner.
    static void find_edges(ImageView picture, Size size, glm::ivec2 corner,
                           const mlaa::Edges& edges);

    /// MLAA's second pass over a block. Lists each pixel that changes and returns the list's end.
    static Change* blend_block(const mlaa::Edges& edges, ImageView picture, Size size,
                               glm::ivec2 corner, Change* changes);

    /// Finds the closest hits of `count` rays.
    static void cast(const WideBvh<width>& bvh, const FrameParams& frame, const Ray<float>* rays,
                     std::size_t count, Hit<float>* hits);

    /// Answers a closest-hit or any-hit query for one ray, and logs its tests.
    static Hit<float> trace_logged(const WideBvh<width>& bvh, const FrameParams& frame,
                                   const Ray<float>& ray, Query query, Sight sight, TestLog& log);

    /// Tests up to a tile of rays against every triangle of some leaves. Returns how many hit one.
    static int test_every_leaf(const WideLeaf<width>* leaves, std::size_t leaf_count,
                               const FrameParams& frame, const Ray<float>* rays, int count);
};

}  // namespace twinray::cpu
