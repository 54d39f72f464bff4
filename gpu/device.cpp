#include <cuda_gl_interop.h>
#include <fmt/core.h>

#include <atomic>
#include <fstream>

#include "gpu/cuda_engine.hpp"
#include "gpu/launch.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {
namespace {

std::string version_text(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

DeviceStatus status_of(int ordinal) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) return {.problem = "no NVIDIA driver is installed"};
    cudaDeviceProp device{};
    cudaError_t status = cudaGetDeviceProperties(&device, ordinal);
    if (status == cudaErrorInsufficientDriver) {
        return {.problem = fmt::format("the NVIDIA driver is for CUDA {}, and this build needs {}",
                                       version_text(driver), version_text(CUDART_VERSION))};
    }
    if (status == cudaSuccess) status = cudaSetDevice(ordinal);
    if (status != cudaSuccess) return {.problem = cudaGetErrorString(status)};
    if (const cudaError_t loaded = load_kernels(); loaded != cudaSuccess) {
        return {.problem = fmt::format("{} (compute capability {}.{}): {}", device.name,
                                       device.major, device.minor, cudaGetErrorString(loaded))};
    }
    prepare_for_copies();
    std::string release;
    std::ifstream("/sys/module/nvidia/version") >> release;
    return {"", device.name,
            fmt::format("{}{}CUDA {}", release, release.empty() ? "" : ", ", version_text(driver)),
            version_text(CUDART_VERSION)};
}

struct Device {
    int ordinal;
    DeviceStatus status;
};

/// The process's choice, as CUDA's contexts are the process's.
std::atomic<std::shared_ptr<const Device>>& chosen() {
    static std::atomic<std::shared_ptr<const Device>> device = [] {
        Device best{0, status_of(0)};
        int count = 0;
        cudaGetDeviceCount(&count);
        for (int i = 1; i < count && !best.status.usable(); ++i) {
            if (DeviceStatus status = status_of(i); status.usable()) best = {i, std::move(status)};
        }
        cudaGetLastError();
        return std::make_shared<const Device>(std::move(best));
    }();
    return device;
}

}  // namespace

DeviceStatus device_status() {
    return chosen().load()->status;
}

int chosen_device() {
    return chosen().load()->ordinal;
}

std::optional<int> display_device() {
    int ordinal = 0;
    unsigned count = 0;
    const cudaError_t status = cudaGLGetDevices(&count, &ordinal, 1, cudaGLDeviceListAll);
    cudaGetLastError();
    return status == cudaSuccess && count > 0 ? std::optional(ordinal) : std::nullopt;
}

bool use_display_device() {
    const std::optional<int> ordinal = display_device();
    if (!ordinal || ordinal == chosen_device()) return false;
    const auto device = std::make_shared<const Device>(Device{*ordinal, status_of(*ordinal)});
    if (device->status.usable()) chosen() = device;
    return device->status.usable();
}

}  // namespace twinray::gpu
