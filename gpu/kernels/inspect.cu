// The kernels that only an inspector starts.

#include "gpu/kernels/thread_tracer.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int block_threads = 128;

/// One warp, whose first thread has the ray.
template <Query query>
__global__ void logged_kernel(const __grid_constant__ FrameParams frame,
                              const __grid_constant__ BvhView bvh, Ray<float> ray, Sight sight,
                              LoggedTrace* trace) {
    ThreadTracer<Traversal::resumable, TestLogger> tracer(bvh, frame, &trace->checkpoint,
                                                          TestLogger(trace->log));
    if (lane() == 0) {
        std::array<Hit<float>, 1> hit;
        tracer.template trace_whole<query>({ray}, hit, sight);
        trace->hit = hit[0];
    }
    const bool unfinished = tracer.is_suspended();
    if (lane() == 0) trace->unfinished = unfinished;
}

__global__ void every_pair_kernel(std::span<const TrianglePair> pairs,
                                  std::span<const Ray<float>> rays, unsigned* hits) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rays.size()) return;
    const TriangleRay line(rays[i]);
    float t_max = rays[i].t_max;
    for (const TrianglePair& pair : pairs)
        line.test(pair, t_max, [&](const Candidate<float>& hit) { t_max = hit.distance; });
    if (t_max < rays[i].t_max) atomicAdd(hits, 1U);
}

}  // namespace

void launch_logged_trace(const FrameParams& frame, const BvhView& bvh, const Ray<float>& ray,
                         Query query, Sight sight, LoggedTrace* trace, cudaStream_t stream) {
    launch(
        query == Query::any_hit ? logged_kernel<Query::any_hit> : logged_kernel<Query::closest_hit>,
        1, warp_size, stream, frame, bvh, ray, sight, trace);
}

void launch_every_pair(std::span<const TrianglePair> pairs, std::span<const Ray<float>> rays,
                       unsigned* hits, cudaStream_t stream) {
    launch(every_pair_kernel, pieces_to_cover(static_cast<int>(rays.size()), block_threads),
           block_threads, stream, pairs, rays, hits);
}

}  // namespace twinray::gpu
