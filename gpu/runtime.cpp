#include "gpu/runtime.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "core/engine.hpp"

namespace twinray::gpu {
namespace {

void copy_directly(void* to, std::span<const std::byte> from, cudaStream_t stream) {
    check(cudaMemcpyAsync(to, from.data(), from.size(), cudaMemcpyHostToDevice, stream),
          "copying to the device");
}

/// Pinned memory that large arrays pass through. The driver fills its own with one thread, at a
/// fraction of the speed of the bus.
class Staging {
public:
    static constexpr std::size_t piece_bytes = 4 << 20;

    /// Pinning is slow, so it is done once for the process, as CUDA's contexts are made.
    static Staging& shared() {
        static Staging staging;
        return staging;
    }

    [[nodiscard]] bool pays_for(std::size_t bytes) const {
        return memory_ != nullptr && bytes >= piece_bytes / 2;
    }

    void copy(std::byte* to, std::span<const std::byte> from, cudaStream_t stream) {
        const std::scoped_lock lock(in_use_);
        // One piece is filled while the one before it travels.
        for (std::size_t done = 0, turn = 0; done < from.size(); done += piece_bytes, ++turn) {
            const std::span piece(memory_.get() + turn % 2 * piece_bytes,
                                  std::min(piece_bytes, from.size() - done));
            fill(piece, &from[done]);
            check(cudaStreamSynchronize(stream), "copying to the device");
            copy_directly(to + done, piece, stream);
        }
        check(cudaStreamSynchronize(stream), "copying to the device");
    }

private:
    static void fill(std::span<std::byte> piece, const std::byte* from) {
        const tbb::blocked_range<std::size_t> all(0, piece.size(), 256 << 10);
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(all, [&](const auto& part) {
                std::memcpy(&piece[part.begin()], from + part.begin(), part.size());
            });
        });
    }

    static std::byte* allocate() {
        void* memory = nullptr;
        if (cudaHostAlloc(&memory, 2 * piece_bytes, cudaHostAllocPortable) != cudaSuccess) {
            cudaGetLastError();
            return nullptr;
        }
        return static_cast<std::byte*>(memory);
    }

    std::mutex in_use_;
    Owner<std::byte*, cudaFreeHost> memory_{allocate()};
};

}  // namespace

void check(cudaError_t status, std::string_view doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or the next launch would report it again.
    // A fault in a kernel (700, 702, 719 and others) spoils the context, and every call repeats it.
    const bool permanent = cudaDeviceSynchronize() != cudaSuccess;
    throw DeviceError(fmt::format("CUDA failed while {}: {}", doing, cudaGetErrorString(status)),
                      permanent);
}

int device_attribute(cudaDeviceAttr attribute) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, attribute, chosen_device()), "starting");
    return value;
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

void prepare_for_copies() {
    Staging::shared();
}

void copy_to_device(void* to, std::span<const std::byte> from, cudaStream_t stream) {
    Staging& staging = Staging::shared();
    if (!staging.pays_for(from.size())) return copy_directly(to, from, stream);
    staging.copy(static_cast<std::byte*>(to), from, stream);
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
