#include "core/shading/pixels.hpp"
#include "gpu/kernels/thread_tracer.cuh"
#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int warps_per_block = 4;
constexpr int block_threads = warps_per_block * warp_size;

/// Blocks to keep on each multiprocessor, which caps a thread's registers. Turing has room for 8.
template <class Shader, Traversal traversal>
constexpr int resident_blocks = Shader::refines || Shader::is_layered                        ? 4
                                : Shader::max_depth > 2 || traversal >= Traversal::instanced ? 6
                                                                                             : 8;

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

template <class Shader, Traversal traversal>
__global__ void __launch_bounds__(block_threads, resident_blocks<Shader, traversal>)
    trace_kernel(const __grid_constant__ FrameParams frame,
                 const __grid_constant__ TraceLaunch job) {
    const unsigned warp = blockIdx.x * warps_per_block + threadIdx.x / warp_size;
    const bool has_checkpoint = traversal == Traversal::resumable && job.checkpoints != nullptr;
    if (has_checkpoint && warp >= job.suspended.size()) return;
    const int tile =
        static_cast<int>((has_checkpoint ? job.suspended[warp] : warp) % tiles_per_region);
    const RegionPlace place =
        has_checkpoint
            ? job.schedule.place_of(static_cast<int>(job.suspended[warp] / tiles_per_region))
            : job.schedule.order[warp / tiles_per_region];
    const int region = place.row * job.schedule.regions_across + place.column;
    RegionRecord& record = job.schedule.records[region];
    if (has_checkpoint ? (record.suspended_tiles >> tile & 1) == 0 : !takes_turn(job, record, tile))
        return;

    const auto began = static_cast<unsigned>(clock());
    const glm::ivec2 p = glm::ivec2(place.column, place.row) * region_side + pixel_in_region(tile);
    ThreadTracer<traversal> tracer(
        job.bvh, frame, has_checkpoint ? job.checkpoints + (warp * warp_size + lane()) : nullptr);
    // What a suspended tile stores is replaced later.
    draw_pixels<Shader>(frame, tracer, {{{glm::vec2(p)}}}, job.film, [&](int, Pixel pixel) {
        if (p.x < frame.size.width && p.y < frame.size.height) job.target.row(p.y)[p.x] = pixel;
    });
    if (tracer.is_suspended()) {
        if (lane() == 0) atomicOr(&record.suspended_tiles, 1U << tile);
        return;
    }

    const unsigned rays = warp_sum(tracer.rays_traced());
    if (lane() == 0) {
        if (has_checkpoint) atomicAnd(&record.suspended_tiles, ~(1U << tile));
        atomicAdd(&record.rays, rays);
        atomicMax(&record.slowest_warp_cycles, static_cast<unsigned>(clock()) - began);
    }
}

/// The leanest kernel that can draw a launch.
template <class Shader>
auto kernel_for(const FrameParams& frame, const TraceLaunch& job,
                std::type_identity<Shader> /*shader*/) {
    if (job.checkpoints != nullptr || frame.section.exists)
        return trace_kernel<Shader, Traversal::resumable>;
    if (job.bvh.flat.nodes == nullptr || frame.filters_hits())
        return trace_kernel<Shader, Traversal::instanced>;
    return trace_kernel<Shader, Traversal::flat>;
}

/// The studio's kernels are slow to compile, so the layered one stands in for those seldom needed.
template <template <class, bool> class Shader, bool layered>
auto kernel_for(const FrameParams& frame, const TraceLaunch& job,
                std::type_identity<Shader<float, layered>> /*shader*/) {
    using Asked = Shader<float, layered>;
    constexpr auto most_general = trace_kernel<Shader<float, true>, Traversal::resumable>;
    if (job.checkpoints != nullptr || frame.section.exists) return most_general;
    if constexpr (!layered) {
        if (job.bvh.flat.nodes == nullptr) return trace_kernel<Asked, Traversal::instanced>;
    }
    if constexpr (!layered && !Asked::refines) {
        if (!frame.filters_hits()) return trace_kernel<Asked, Traversal::flat>;
    }
    return job.bvh.flat.nodes == nullptr ? most_general : trace_kernel<Asked, Traversal::filtered>;
}

__global__ void cast_kernel(const __grid_constant__ FrameParams frame,
                            const __grid_constant__ BvhView bvh, const Ray<float>* rays,
                            unsigned count, Hit<float>* hits, Checkpoint* checkpoints,
                            bool* unfinished) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    ThreadTracer<Traversal::resumable> tracer(bvh, frame,
                                              checkpoints != nullptr ? checkpoints + i : nullptr);
    if (i < count) {
        std::array<Hit<float>, 1> hit;
        tracer.trace<Query::closest_hit>({rays[i]}, hit, Sight::of_ray);
        hits[i] = hit[0];
    }
    if (tracer.is_suspended()) *unfinished = true;
}

}  // namespace

cudaError_t load_kernels() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(cast_kernel));
}

void launch_trace(const FrameParams& frame, const TraceLaunch& job, cudaStream_t stream) {
    const int warps = job.checkpoints != nullptr ? static_cast<int>(job.suspended.size())
                                                 : job.schedule.regions * tiles_per_region;
    with_shader<float>(frame.shader, [&](auto shader) {
        launch(kernel_for(frame, job, shader), pieces_to_cover(warps, warps_per_block),
               block_threads, stream, frame, job);
    });
}

void launch_cast(const FrameParams& frame, const BvhView& bvh, const Ray<float>* rays,
                 unsigned count, Hit<float>* hits, Checkpoint* checkpoints, bool* unfinished,
                 cudaStream_t stream) {
    launch(cast_kernel, pieces_to_cover(static_cast<int>(count), block_threads), block_threads,
           stream, frame, bvh, rays, count, hits, checkpoints, unfinished);
}

}  // namespace twinray::gpu
