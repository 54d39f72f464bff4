#pragma once

// The kernels, as host code starts them. None of these waits for its kernel.

#include <cuda_runtime_api.h>

#include <span>
#include "core/bvh/ray.hpp"
#include "core/engine.hpp"
#include "core/film/sample_means.hpp"
#include "core/inspection/test_log.hpp"
#include "core/mlaa/edges.hpp"
#include "core/scene/deformed_arrays.hpp"
#include "core/shading/frame_params.hpp"
#include "gpu/checkpoint.hpp"
#include "gpu/packed_bvh.hpp"
#include "gpu/schedule.hpp"

namespace twinray {
struct FilmPass;
}

namespace twinray::gpu {

struct TraceLaunch {
    BvhView bvh;
    ImageView target;
    /// If it exists, it is drawn into in place of the target.
    SampleMeans film;
    Schedule schedule;

    /// The tiles that each warp takes: a power of two, and 1 unless the frame traces paths.
    int run;
    /// Draws only the tiles that an earlier launch left.
    bool resumes;
    /// If there are any, it draws only these suspended tiles, each with a checkpoint for each
    /// thread. A tile's number is its region's times `tiles_per_region`, plus its own.
    std::span<const unsigned> suspended = {};
    Checkpoint* checkpoints = nullptr;
    WarpWatch watch = {};
};

/// Fails if the build has no code that the device can run.
cudaError_t load_kernels();

void launch_trace(const FrameParams& frame, const TraceLaunch& job, cudaStream_t stream);

/// Writes the report of the trace before it, whose rays count from the frame's first launch. Once
/// no tile is left, orders the regions for the next frame and clears their records.
void launch_review(const Schedule& schedule, unsigned number, cudaStream_t stream);

void launch_film_pass(const FilmPass& pass, Size size, cudaStream_t stream);

/// Both passes of MLAA, from `source` to `target`.
void launch_mlaa(ImageView source, Size size, const mlaa::Edges& edges, ImageView target,
                 cudaStream_t stream);

/// Finds the closest hits of `count` rays. With checkpoints, it sets `unfinished` if they need
/// another launch; without, if they need checkpoints.
void launch_cast(const FrameParams& frame, const BvhView& bvh, const Ray<float>* rays,
                 unsigned count, Hit<float>* hits, Checkpoint* checkpoints, bool* unfinished,
                 cudaStream_t stream);

/// One ray's way through the BVH, over as many launches as it needs. It starts all zero.
struct LoggedTrace {
    Checkpoint checkpoint;
    TestLog log;
    Hit<float> hit;
    unsigned unfinished;
};

/// Takes a closest-hit or any-hit query, and ignores the frame's section.
void launch_logged_trace(const FrameParams& frame, const BvhView& bvh, const Ray<float>& ray,
                         Query query, Sight sight, LoggedTrace* trace, cudaStream_t stream);

/// Tests each ray against every pair, and adds the rays that hit one to `hits`.
void launch_every_pair(std::span<const TrianglePair> pairs, std::span<const Ray<float>> rays,
                       unsigned* hits, cudaStream_t stream);

/// BVHs that follow deformed vertices, and their `Ancestry`.
struct RefitView {
    Node* nodes;
    TrianglePair* pairs;
    const BoxPlace* leaves;
    unsigned leaf_count;
    const BoxPlace* parents;
    /// For each node, how many children have been refitted, ever.
    unsigned* arrivals;
};

/// Poses the vertices, turns their faces' normals, and refits the BVHs.
void launch_deform(const DeformedArrays& arrays, const RefitView& bvhs, cudaStream_t stream);

}  // namespace twinray::gpu
