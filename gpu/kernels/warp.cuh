#pragma once

#include <cuda_runtime.h>

#include "gpu/runtime.hpp"

namespace twinray::gpu {

inline constexpr int warp_size = 32;
inline constexpr unsigned whole_warp = ~0U;

__device__ inline int lane() {
    return static_cast<int>(threadIdx.x % warp_size);
}

/// The device's clock, which wraps every four seconds.
__device__ inline unsigned nanoseconds() {
    unsigned now = 0;
    asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(now));
    return now;
}

__device__ inline unsigned multiprocessor() {
    unsigned number = 0;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(number));
    return number;
}

__device__ inline bool is_past(unsigned time_ns) {
    return static_cast<int>(nanoseconds() - time_ns) > 0;
}

template <class T>
__device__ T warp_sum(T value) {
    for (int gap = 1; gap < warp_size; gap *= 2) value += __shfl_xor_sync(whole_warp, value, gap);
    return value;
}

#if __CUDA_ARCH__ >= 800
__device__ inline unsigned warp_sum(unsigned value) {
    return __reduce_add_sync(whole_warp, value);
}
#endif

/// The sum over this lane and those before it.
__device__ inline int running_sum(int value) {
    for (int gap = 1; gap < warp_size; gap *= 2) {
        const int before = __shfl_up_sync(whole_warp, value, gap);
        if (lane() >= gap) value += before;
    }
    return value;
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 blocks, dim3 threads, cudaStream_t stream,
            const Arguments&... arguments) {
    cudaLaunchConfig_t config{};
    config.gridDim = blocks;
    config.blockDim = threads;
    config.stream = stream;
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "starting a kernel");
}

}  // namespace twinray::gpu
