// What a build without nvcc has in place of the CUDA engine.

#include "gpu/cuda_engine.hpp"

namespace twinray::gpu {

DeviceStatus device_status() {
    return {.problem = "this build has no CUDA engine"};
}

bool use_display_device() {
    return false;
}

std::unique_ptr<Engine> make_engine(const std::shared_ptr<const Scene>& /*scene*/,
                                    const std::stop_token& /*stop*/) {
    throw DeviceError(device_status().problem);
}

std::unique_ptr<SharedBuffer> share_buffer(unsigned /*gl_buffer*/) {
    return nullptr;
}

}  // namespace twinray::gpu
