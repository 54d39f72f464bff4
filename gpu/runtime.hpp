#pragma once

// Owners of CUDA's handles.

#include <cuda_runtime_api.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace twinray::gpu {

/// Throws `DeviceError`, saying what was being done, unless the call succeeded.
void check(cudaError_t status, std::string_view doing);

/// The device that new engines use.
int chosen_device();

/// Of that device.
int device_attribute(cudaDeviceAttr attribute);

inline int multiprocessors() {
    return device_attribute(cudaDevAttrMultiProcessorCount);
}

/// The device that drives the current OpenGL context.
std::optional<int> display_device();

template <auto release>
struct Releaser {
    template <class Handle>
    void operator()(Handle handle) const {
        release(handle);
    }
};

template <class Handle, auto release>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<release>>;

using Stream = Owner<cudaStream_t, cudaStreamDestroy>;

using Event = Owner<cudaEvent_t, cudaEventDestroy>;

/// An event that a thread waits for asleep.
Event make_blocking_event();

/// A stream that does not wait for any other.
Stream make_stream();

/// Does the slow part of the first large copy beforehand.
void prepare_for_copies();

/// The bytes are on the device once the stream has done its work so far; `from` is free at once.
void copy_to_device(void* to, std::span<const std::byte> from, cudaStream_t stream);

/// Waits for the stream's work so far, and copies values from the device.
template <class T>
std::vector<T> download(const T* from, std::size_t count, cudaStream_t stream) {
    constexpr std::string_view doing = "reading the device's memory";
    std::vector<T> values(count);
    if (count == 0) return values;
    check(cudaMemcpyAsync(values.data(), from, count * sizeof(T), cudaMemcpyDeviceToHost, stream),
          doing);
    check(cudaStreamSynchronize(stream), doing);
    return values;
}

/// Device memory.
class Buffer {
public:
    /// Makes room for `count` values, losing the contents if it has to grow.
    template <class T>
    T* reserve(std::size_t count) {
        if (count * sizeof(T) > bytes_) allocate(count * sizeof(T));
        return as<T>();
    }

    /// Holds a copy of the values once the stream has done its work so far.
    template <class T>
    T* upload(std::span<const T> values, cudaStream_t stream) {
        T* copy = reserve<T>(values.size());
        if (!values.empty()) copy_to_device(copy, std::as_bytes(values), stream);
        return copy;
    }

    /// All that there is room for.
    template <class T>
    [[nodiscard]] std::vector<T> download(cudaStream_t stream) const {
        return gpu::download(as<T>(), bytes_ / sizeof(T), stream);
    }

    void clear(cudaStream_t stream) {
        check(cudaMemsetAsync(memory_.get(), 0, bytes_, stream), "clearing memory");
    }

    template <class T>
    [[nodiscard]] T* as() const {
        return static_cast<T*>(memory_.get());
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void allocate(std::size_t bytes);

    Owner<void*, cudaFree> memory_;
    std::size_t bytes_ = 0;
};

/// A value in host memory that kernels write to directly.
template <class T>
Owner<T*, cudaFreeHost> make_mapped() {
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, sizeof(T), cudaHostAllocMapped), "allocating pinned memory");
    return Owner<T*, cudaFreeHost>(new (memory) T());
}

}  // namespace twinray::gpu
