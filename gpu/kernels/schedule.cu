#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int review_threads = 1024;

/// 0 for the slowest regions, up to 31; two steps are a factor of two. The view moves between
/// frames, so a region counts as nearly as slow as those beside it.
__device__ int speed_class(const Schedule& schedule, int region) {
    constexpr float slowest_class_cycles = 0x1p25F;
    const auto cycles = [&](int at) {
        return static_cast<float>(
            schedule.records[::min(::max(at, 0), schedule.regions - 1)].slowest_warp_cycles);
    };
    const float expected =
        fmaxf(cycles(region), 0.75F * fmaxf(cycles(region - 1), cycles(region + 1)));
    const int steps = static_cast<int>(2 * log2f(slowest_class_cycles / (expected + 1)));
    return ::min(::max(steps, 0), warp_size - 1);
}

/// A counting sort by speed class.
__device__ void sort_regions(const Schedule& schedule) {
    __shared__ int next_place[warp_size];
    const int thread = static_cast<int>(threadIdx.x);
    if (thread < warp_size) next_place[thread] = 0;
    __syncthreads();
    for (int i = thread; i < schedule.regions; i += review_threads) {
        atomicAdd(&next_place[speed_class(schedule, i)], 1);
    }
    __syncthreads();
    if (thread < warp_size)
        next_place[thread] = running_sum(next_place[thread]) - next_place[thread];
    __syncthreads();
    for (int i = thread; i < schedule.regions; i += review_threads) {
        schedule.order[atomicAdd(&next_place[speed_class(schedule, i)], 1)] = schedule.place_of(i);
    }
}

__global__ void __launch_bounds__(review_threads)
    review_kernel(const Schedule schedule, unsigned number) {
    __shared__ unsigned long long all_rays;
    if (threadIdx.x == 0) all_rays = 0;
    unsigned long long rays = 0;
    bool waiting = false;
    bool suspended = false;
    for (int i = static_cast<int>(threadIdx.x); i < schedule.regions; i += review_threads) {
        const RegionRecord record = schedule.records[i];
        rays += record.rays;
        waiting |= record.waiting_tiles != 0;
        suspended |= record.suspended_tiles != 0;
    }
    waiting = __syncthreads_or(waiting) != 0;
    suspended = __syncthreads_or(suspended) != 0;
    rays = warp_sum(rays);
    if (lane() == 0) atomicAdd(&all_rays, rays);
    __syncthreads();
    if (threadIdx.x == 0) {
        schedule.report->rays = all_rays;
        schedule.report->tiles_waiting = waiting;
        schedule.report->tiles_suspended = suspended;
        __threadfence_system();
        schedule.report->review = number;
        *schedule.state = {};
    }
    if (waiting || suspended) return;
    sort_regions(schedule);
    __syncthreads();
    for (int i = static_cast<int>(threadIdx.x); i < schedule.regions; i += review_threads) {
        schedule.records[i] = {};
    }
}

}  // namespace

void launch_review(const Schedule& schedule, unsigned number, cudaStream_t stream) {
    launch(review_kernel, 1, review_threads, stream, schedule, number);
}

}  // namespace twinray::gpu
