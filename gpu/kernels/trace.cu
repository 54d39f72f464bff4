#include "core/shading/pixels.hpp"
#include "gpu/kernels/thread_tracer.cuh"
#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int warps_per_block = 4;
constexpr int block_threads = warps_per_block * warp_size;

/// Blocks to keep on each multiprocessor, which caps a thread's registers. Turing has room for 8.
template <class Shader, bool general>
constexpr int resident_blocks = Shader::max_depth > 2 || general ? 6 : 8;

/// The pixel of a lane of a region's tile. A block's tiles make a square of two by two, and each
/// half of a warp one of four by four pixels.
__device__ glm::ivec2 pixel_in_region(int tile) {
    const glm::ivec2 tile_place(tile / 2 % 4, tile % 2 + tile / 8 * 2);
    return tile_place * glm::ivec2(tile_columns, tile_rows) +
           glm::ivec2(lane() % 4 + lane() / 16 * 4, lane() / 4 % 4);
}

/// Whether this warp draws its tile in this launch. Keeps the record of tiles that are waiting.
__device__ bool takes_turn(const TraceLaunch& job, RegionRecord& record, int tile) {
    unsigned* start_ns = &job.schedule.state->start_ns;
    const unsigned start = __ldcg(start_ns);
    const unsigned bit = 1U << tile;
    if (job.resumes && __any_sync(whole_warp, (record.waiting_tiles & bit) == 0)) return false;
    // The first warps with work start the clock, so every launch draws something.
    if (start == 0 && lane() == 0) __stcg(start_ns, nanoseconds() | 1);
    const bool late = __any_sync(whole_warp, start != 0 && is_past(start + launch_budget_ns));
    if (lane() == 0 && late) atomicOr(&record.waiting_tiles, bit);
    if (lane() == 0 && !late && job.resumes) atomicAnd(&record.waiting_tiles, ~bit);
    return !late;
}

template <class Shader, bool general>
__global__ void __launch_bounds__(block_threads, resident_blocks<Shader, general>)
    trace_kernel(const __grid_constant__ FrameParams frame,
                 const __grid_constant__ TraceLaunch job) {
    const unsigned warp = blockIdx.x * warps_per_block + threadIdx.x / warp_size;
    const int tile = static_cast<int>(warp % tiles_per_region);
    const RegionPlace place = job.schedule.order[warp / tiles_per_region];
    const int region = place.row * job.schedule.regions_across + place.column;
    RegionRecord& record = job.schedule.records[region];
    if (!takes_turn(job, record, tile)) return;

    const auto began = static_cast<unsigned>(clock());
    const glm::ivec2 p = glm::ivec2(place.column, place.row) * region_side + pixel_in_region(tile);
    float* sums = job.kept_sums +
                  std::size_t(unsigned((region * tiles_per_region + tile) * warp_size + lane())) *
                      sums_per_pixel;
    ThreadTracer<general> tracer(job.bvh, frame);
    const auto [pixel] = draw_pixels<Shader>(frame, tracer, {{{glm::vec2(p)}}}, sums);
    if (p.x < frame.size.width && p.y < frame.size.height) job.target.row(p.y)[p.x] = pixel;

    if (tracer.gave_up()) job.schedule.state->gave_up = true;
    const unsigned rays = warp_sum(tracer.rays_traced());
    if (lane() == 0) {
        atomicAdd(&record.rays, rays);
        atomicMax(&record.slowest_warp_cycles, static_cast<unsigned>(clock()) - began);
    }
}

__global__ void cast_kernel(const __grid_constant__ FrameParams frame,
                            const __grid_constant__ BvhView bvh, const Ray<float>* rays,
                            unsigned count, Hit<float>* hits) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    std::array<Hit<float>, 1> hit;
    ThreadTracer<true>(bvh, frame).trace<Query::closest_hit>({rays[i]}, hit, Sight::of_ray);
    hits[i] = hit[0];
}

}  // namespace

cudaError_t load_kernels() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(cast_kernel));
}

void launch_trace(const FrameParams& frame, const TraceLaunch& job, cudaStream_t stream) {
    with_shader<float>(frame.shader, [&]<class Shader>(std::type_identity<Shader>) {
        const bool general = job.bvh.flat.nodes == nullptr || frame.filters_hits();
        launch(general ? trace_kernel<Shader, true> : trace_kernel<Shader, false>,
               job.schedule.regions * (tiles_per_region / warps_per_block), block_threads, stream,
               frame, job);
    });
}

void launch_cast(const FrameParams& frame, const BvhView& bvh, const Ray<float>* rays,
                 unsigned count, Hit<float>* hits, cudaStream_t stream) {
    launch(cast_kernel, pieces_to_cover(static_cast<int>(count), block_threads), block_threads,
           stream, frame, bvh, rays, count, hits);
}

}  // namespace twinray::gpu
