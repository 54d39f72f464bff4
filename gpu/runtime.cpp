#include "gpu/runtime.hpp"

#include <fmt/core.h>

#include "core/engine.hpp"

namespace twinray::gpu {

void check(cudaError_t status, std::string_view doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or the next launch would report it again.
    // A fault in a kernel (700, 702, 719 and others) spoils the context, and every call repeats it.
    const bool permanent = cudaDeviceSynchronize() != cudaSuccess;
    throw DeviceError(fmt::format("CUDA failed while {}: {}", doing, cudaGetErrorString(status)),
                      permanent);
}

Event make_blocking_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming),
          "starting");
    return Event(event);
}

Stream make_stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "starting");
    return Stream(stream);
}

void Buffer::allocate(std::size_t bytes) {
    memory_.reset();
    bytes_ = 0;
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), fmt::format("allocating {} MiB", (bytes >> 20) + 1));
    memory_.reset(memory);
    bytes_ = bytes;
}

}  // namespace twinray::gpu
