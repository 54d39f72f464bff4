#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "core/engine.hpp"
#include "core/scene/scene.hpp"

namespace twinray::gpu {

/// Of the device in use: the first that can run the kernels, until `use_display_device` names
/// another. Never throws. A build without CUDA says so here.
DeviceStatus device_status();

/// Makes later engines use the device that drives the current OpenGL context, if that can run the
/// kernels. Returns whether it is another than before.
bool use_display_device();

/// Registers a buffer of the current OpenGL context. Returns null where that context is not on the
/// CUDA device (WSL2, hybrid laptops), so that frames have to be copied.
std::unique_ptr<SharedBuffer> share_buffer(unsigned gl_buffer);

/// Builds the scene's BVH, copies everything to the device and returns an engine that traces it.
std::unique_ptr<Engine> make_engine(const std::shared_ptr<const Scene>& scene,
                                    const std::stop_token& stop = {});

}  // namespace twinray::gpu
