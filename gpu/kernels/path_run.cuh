#pragma once

#include "core/shading/pixels.hpp"
#include "gpu/kernels/warp.cuh"

namespace twinray::gpu {

/// Adds a sample to each pixel of a warp's run of tiles. Paths end at very different depths, so a
/// thread whose path has ended takes the run's next pixel (Novák, Havran and Dachsbacher 2010).
///
/// `pixel_at(i)` gives the pixels tile by tile, and `results` has room for them in shared memory.
/// Returns how many tiles were finished before the tracer was suspended.
template <class Shader, class Tracer, class PixelAt>
__device__ __forceinline__ int add_sample_to_run(const FrameParams& frame, Tracer& tracer,
                                                 int tiles, const PixelAt& pixel_at,
                                                 glm::vec4* results, const SampleMeans& film) {
    const int sample = frame.samples.first;
    const int pixels = tiles * warp_size;
    std::array<Ray<float>, 1> ray{};
    std::array<typename Shader::Path, 1> path{};
    int slot = pixels;
    int depth = 0;
    for (int taken = 0;;) {
        const unsigned idle = __ballot_sync(whole_warp, !ray[0].live);
        if (!ray[0].live) {
            if (slot < pixels) results[slot] = Shader::result(path[0]);
            slot = taken + __popc(idle & ((1U << lane()) - 1));
            depth = 0;
            if (slot < pixels)
                start_sample<Shader, Shader, Tracer>(frame, pixel_at(slot), sample, ray, path);
        }
        if (idle == whole_warp && taken >= pixels) break;
        taken += __popc(idle);
        advance_paths<Shader>(frame, tracer, depth++, ray, path);
    }
    __syncwarp();

    for (int tile = 0; tile < tiles; ++tile) {
        const int own = tile * warp_size + lane();
        add_sample<Shader>(frame, tracer, pixel_at(own), sample, {results[own]}, film);
        if (tracer.is_suspended()) return tile;
    }
    return tiles;
}

}  // namespace twinray::gpu
