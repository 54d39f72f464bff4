#pragma once

#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "core/engine.hpp"
#include "core/scene/scene.hpp"

namespace twinray::gpu {

/// Any failure of CUDA, a lack of device memory included. The engine that threw it is finished.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct DeviceStatus {
    /// Why CUDA cannot run here, as a short phrase for users; empty if it can.
    std::string problem;
    std::string name = {};
    std::string driver_version = {};
    std::string runtime_version = {};

    [[nodiscard]] bool usable() const { return problem.empty(); }
};

/// Looks for the driver and a device, once. Never throws. A build without CUDA says so here.
const DeviceStatus& device_status();

/// Builds the scene's tree, copies everything to the device and returns an engine that traces it.
std::unique_ptr<Engine> make_engine(const std::shared_ptr<const Scene>& scene,
                                    const std::stop_token& stop = {});

}  // namespace twinray::gpu
