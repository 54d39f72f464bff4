// What a build without nvcc has in place of the CUDA engine.

#include "gpu/cuda_engine.hpp"
#include "gpu/interop.hpp"

namespace twinray::gpu {

const DeviceStatus& device_status() {
    static const DeviceStatus status{.problem = "this build has no CUDA engine"};
    return status;
}

std::unique_ptr<Engine> make_engine(const std::shared_ptr<const Scene>& /*scene*/,
                                    const std::stop_token& /*stop*/) {
    throw Error(device_status().problem);
}

std::unique_ptr<SharedBuffer> share_buffer(unsigned /*gl_buffer*/) {
    return nullptr;
}

}  // namespace twinray::gpu
