#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <fstream>

#include "gpu/cuda_engine.hpp"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

std::string version_text(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

DeviceStatus find_device() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) return {.problem = "no NVIDIA driver is installed"};
    cudaDeviceProp device{};
    const cudaError_t status = cudaGetDeviceProperties(&device, 0);
    if (status == cudaErrorInsufficientDriver) {
        return {.problem = fmt::format("the NVIDIA driver is for CUDA {}, and this build needs {}",
                                       version_text(driver), version_text(CUDART_VERSION))};
    }
    if (status != cudaSuccess) return {.problem = cudaGetErrorString(status)};
    if (const cudaError_t loaded = load_kernels(); loaded != cudaSuccess) {
        return {.problem = fmt::format("{} (compute capability {}.{}): {}", device.name,
                                       device.major, device.minor, cudaGetErrorString(loaded))};
    }
    std::string release;
    std::ifstream("/sys/module/nvidia/version") >> release;
    return {"", device.name,
            fmt::format("{}{}CUDA {}", release, release.empty() ? "" : ", ", version_text(driver)),
            version_text(CUDART_VERSION)};
}

}  // namespace

const DeviceStatus& device_status() {
    static const DeviceStatus status = find_device();
    return status;
}

}  // namespace twinray::gpu
