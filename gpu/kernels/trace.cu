#include "core/shading/pixels.hpp"
#include "gpu/kernels/path_run.cuh"
#include "gpu/kernels/thread_tracer.cuh"
#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int warps_per_block = 4;
constexpr int block_threads = warps_per_block * warp_size;

/// Blocks to keep on each multiprocessor, which caps a thread's registers. Turing has room for 8.
template <class Shader, Traversal traversal>
constexpr int resident_blocks = is_studio<Shader> ? 4 : (traversal >= Traversal::instanced ? 6 : 8);

/// Each half of a warp has a square of four by four pixels.
__device__ glm::ivec2 pixel_in_tile(int lane) {
    return {lane % 4 + lane / 16 * 4, lane / 4 % 4};
}

/// The bits of a `RegionRecord` for some of its tiles.
__device__ unsigned tile_bits(int first, int count) {
    return ((1U << count) - 1) << first;
}

/// Whether this warp draws its tiles in this launch. Keeps the record of tiles that are waiting.
__device__ bool takes_turn(const TraceLaunch& job, RegionRecord& record, unsigned tiles) {
    unsigned* start_ns = &job.schedule.state->start_ns;
    const unsigned start = __ldcg(start_ns);
    if (job.resumes && __any_sync(whole_warp, (record.waiting_tiles & tiles) == 0)) return false;

    // The first warps with work start the clock, so every launch draws something.
    if (start == 0 && lane() == 0) __stcg(start_ns, nanoseconds() | 1);
    const bool late = __any_sync(whole_warp, start != 0 && is_past(start + launch_budget_ns));
    if (lane() == 0 && late) atomicOr(&record.waiting_tiles, tiles);
    if (lane() == 0 && !late && job.resumes) atomicAnd(&record.waiting_tiles, ~tiles);
    return !late;
}

/// Returns how many of the tiles from `first` on are finished. What a suspended one stores is
/// replaced later.
template <class Shader, class Tracer>
__device__ __forceinline__ int draw_tiles(const FrameParams& frame, const TraceLaunch& job,
                                          Tracer& tracer, glm::ivec2 region, int first, int count) {
    if constexpr (Shader::refines) {
        __shared__ glm::vec4 results[warps_per_block][longest_run * warp_size];
        const auto pixel_at = [&](int i) -> std::array<PixelGroup<float>, 1> {
            return {
                {{region + tile_in_region(first + i / warp_size) + pixel_in_tile(i % warp_size)}}};
        };
        return add_sample_to_run<Shader>(frame, tracer, count, pixel_at,
                                         results[threadIdx.x / warp_size], job.film);
    } else {
        const glm::ivec2 p = region + tile_in_region(first) + pixel_in_tile(lane());
        draw_pixels<Shader>(frame, tracer, {{{glm::vec2(p)}}}, job.film, [&](int, Pixel pixel) {
            if (p.x < frame.size.width && p.y < frame.size.height) job.target.row(p.y)[p.x] = pixel;
        });
        return tracer.is_suspended() ? 0 : 1;
    }
}

template <class Shader, Traversal traversal>
__global__ void __launch_bounds__(block_threads, resident_blocks<Shader, traversal>)
    trace_kernel(const __grid_constant__ FrameParams frame,
                 const __grid_constant__ TraceLaunch job) {
    const unsigned warp = blockIdx.x * warps_per_block + threadIdx.x / warp_size;
    const bool has_checkpoint = traversal == Traversal::resumable && job.checkpoints != nullptr;
    if (has_checkpoint && warp >= job.suspended.size()) return;
    const int count = Shader::refines && !has_checkpoint ? job.run : 1;
    const unsigned number = has_checkpoint ? job.suspended[warp] : warp * count;
    const int first = static_cast<int>(number % tiles_per_region);
    const RegionPlace place =
        has_checkpoint ? job.schedule.place_of(static_cast<int>(number / tiles_per_region))
                       : job.schedule.order[number / tiles_per_region];
    RegionRecord& record =
        job.schedule.records[place.row * job.schedule.regions_across + place.column];
    if (has_checkpoint ? (record.suspended_tiles >> first & 1) == 0
                       : !takes_turn(job, record, tile_bits(first, count)))
        return;

    const auto began = static_cast<unsigned>(clock());
    // Only the most general kernel can count lanes, so that no more kernels have to be compiled.
    using Observer = std::conditional_t<traversal == Traversal::resumable, LaneCounter, Unobserved>;
    ThreadTracer<traversal, Observer> tracer(
        job.bvh, frame, has_checkpoint ? job.checkpoints + (warp * warp_size + lane()) : nullptr);
    if constexpr (traversal == Traversal::resumable)
        tracer.observer().counts = job.watch.counts_lanes;
    const int finished = draw_tiles<Shader>(
        frame, job, tracer, glm::ivec2(place.column, place.row) * region_side, first, count);
    if (job.watch.records != nullptr) {
        note_warp(job.watch.records + ((&record - job.schedule.records) * tiles_per_region + first),
                  count, static_cast<unsigned>(clock()) - began, tracer.observer());
    }
    if (finished < count && lane() == 0)
        atomicOr(&record.suspended_tiles, tile_bits(first + finished, count - finished));
    if (finished == 0) return;

    const unsigned rays = warp_sum(tracer.rays_traced());
    if (lane() == 0) {
        if (has_checkpoint) atomicAnd(&record.suspended_tiles, ~tile_bits(first, 1));
        atomicAdd(&record.rays, rays);
        atomicMax(&record.slowest_warp_cycles, static_cast<unsigned>(clock()) - began);
    }
}

bool needs_most_general(const FrameParams& frame, const TraceLaunch& job) {
    return job.checkpoints != nullptr || frame.section.exists || job.watch.counts_lanes;
}

/// The leanest kernel that can draw a launch.
template <class Shader>
auto kernel_for(const FrameParams& frame, const TraceLaunch& job,
                std::type_identity<Shader> /*shader*/) {
    if (needs_most_general(frame, job)) return trace_kernel<Shader, Traversal::resumable>;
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
    if (needs_most_general(frame, job)) return most_general;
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
        tracer.trace<Query::closest_hit>({rays[i]}, hit, Sight::of_camera);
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
    const int warps = job.checkpoints != nullptr
                          ? static_cast<int>(job.suspended.size())
                          : job.schedule.regions * tiles_per_region / job.run;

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
