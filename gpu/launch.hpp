#pragma once

// The kernels, as host code starts them. None of these waits for its kernel.

#include <cuda_runtime_api.h>

#include "core/engine.hpp"
#include "core/mlaa/edges.hpp"
#include "core/shading/frame.hpp"
#include "gpu/packed_tree.hpp"

namespace twinray::gpu {

/// A warp draws one tile at a time.
inline constexpr Size tile_size{8, 4};

/// What a launch's warps share, in device memory. It is all zero between launches.
struct LaunchCounters {
    unsigned tiles_taken;
    unsigned warps_finished;
    unsigned long long rays;
};

/// What a launch did, in mapped host memory.
struct LaunchReport {
    /// Every tile before this one is drawn.
    unsigned next_tile;
    unsigned long long rays;
};

struct TraceJob {
    TreeView tree;
    Target target;
    /// The refined picture, if the frame has one.
    float* kept_sums;
    unsigned first_tile;
    /// Warps take no more tiles once they have run this long.
    unsigned budget_ns;
    LaunchCounters* counters;
    LaunchReport* report;
};

/// How many tiles cover a picture.
unsigned tile_count(Size size);

/// Fails if the build has no code that the device can run.
cudaError_t load_kernels();

void launch_trace(const Frame& frame, const TraceJob& job, cudaStream_t stream);

/// Both passes of MLAA, from `source` to `target`.
void launch_mlaa(Target source, Size size, const mlaa::Edges& edges, Target target,
                 cudaStream_t stream);

/// A ray that meets nothing gets a negative distance.
void launch_cast(TreeView tree, const Probe* rays, unsigned count, ProbeHit* hits,
                 cudaStream_t stream);

}  // namespace twinray::gpu
