#include "core/shading/pixels.hpp"
#include "gpu/launch.hpp"
#include "gpu/runtime.hpp"
#include "gpu/thread_tracer.cuh"
#include "gpu/warp.cuh"

namespace twinray::gpu {
namespace {

constexpr int block_threads = 128;

__host__ __device__ unsigned tiles_across(Size size) {
    return groups_for(size.width, tile_size.width);
}

__host__ __device__ unsigned tiles_in(Size size) {
    return tiles_across(size) * groups_for(size.height, tile_size.height);
}

__device__ unsigned take_tile(const TraceJob& job) {
    unsigned tile = 0;
    if (lane() == 0) tile = job.first_tile + atomicAdd(&job.counters->tiles_taken, 1);
    return __shfl_sync(whole_warp, tile, 0);
}

/// The last warp to finish tells the host what the launch did, and clears the counters.
__device__ void finish_warp(const TraceJob& job, unsigned rays) {
    for (int gap = warp_size / 2; gap > 0; gap /= 2)
        rays += __shfl_down_sync(whole_warp, rays, gap);
    if (lane() != 0) return;
    LaunchCounters& counters = *job.counters;
    atomicAdd(&counters.rays, rays);
    __threadfence();
    if (atomicInc(&counters.warps_finished, gridDim.x * (block_threads / warp_size) - 1) + 1 ==
        gridDim.x * (block_threads / warp_size)) {
        *job.report = {job.first_tile + atomicExch(&counters.tiles_taken, 0),
                       atomicExch(&counters.rays, 0)};
    }
}

/// Resident warps take tiles until none is left or the time is up, so that no launch can outlast a
/// display's watchdog.
template <class Shader>
__global__ void __launch_bounds__(block_threads)
    trace_kernel(const __grid_constant__ Frame frame, const __grid_constant__ TraceJob job) {
    const unsigned started = nanoseconds();
    ThreadTracer tracer(job.tree);
    for (unsigned tile = take_tile(job); tile < tiles_in(frame.size); tile = take_tile(job)) {
        const int x = tile % tiles_across(frame.size) * tile_size.width + lane() % tile_size.width;
        const int y = tile / tiles_across(frame.size) * tile_size.height + lane() / tile_size.width;
        float* sums = job.kept_sums + (std::size_t{tile} * warp_size + lane()) * sums_per_pixel;
        const auto [pixel] = draw_pixels<Shader>(frame, tracer, {{{glm::vec2(x, y)}}}, sums);
        if (x < frame.size.width && y < frame.size.height) job.target.row(y)[x] = pixel;
        if (__any_sync(whole_warp, nanoseconds() - started > job.budget_ns)) break;
    }
    finish_warp(job, tracer.rays_traced());
}

__global__ void cast_kernel(TreeView tree, const Probe* rays, unsigned count, ProbeHit* hits) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    std::array<Hit<float>, 1> hit;
    ThreadTracer(tree).trace<Query::nearest>(
        {{{rays[i].origin, rays[i].direction, unlimited_reach, true}}}, hit);
    hits[i] = {hit[0].found ? hit[0].distance : -1, hit[0].triangle};
}

/// How many blocks of a kernel the device runs at once.
template <class Kernel>
unsigned resident_blocks(Kernel kernel) {
    int per_processor = 0;
    int processors = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_processor, kernel, block_threads, 0),
          "loading a kernel");
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0),
          "loading a kernel");
    return per_processor * processors;
}

}  // namespace

unsigned tile_count(Size size) {
    return tiles_in(size);
}

cudaError_t load_kernels() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, cast_kernel);
}

void launch_trace(const Frame& frame, const TraceJob& job, cudaStream_t stream) {
    with_shader<float>(frame.program, [&]<class Shader>(std::type_identity<Shader>) {
        static const unsigned resident = resident_blocks(trace_kernel<Shader>);
        const unsigned needed =
            groups_for(tiles_in(frame.size) - job.first_tile, block_threads / warp_size);
        launch(trace_kernel<Shader>, std::min(resident, needed), block_threads, stream, frame, job);
    });
}

void launch_cast(TreeView tree, const Probe* rays, unsigned count, ProbeHit* hits,
                 cudaStream_t stream) {
    launch(cast_kernel, groups_for(count, block_threads), block_threads, stream, tree, rays, count,
           hits);
}

}  // namespace twinray::gpu
