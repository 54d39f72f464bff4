#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/engine.hpp"
#include "core/scene/scene.hpp"
#include "cpu/processor.hpp"

namespace twinray {

/// Registers a buffer of the current OpenGL context, or returns null if frames have to be copied.
using BufferSharer = std::function<std::unique_ptr<SharedBuffer>(unsigned gl_buffer)>;

/// All that the commands and the viewer know of a kind of engine.
struct EngineType {
    /// As the command line and result files spell it, and as the overlay does.
    std::string_view name;
    std::string_view label;
    /// Builds the scene's BVH, on the calling thread's TBB arena. Throws `Cancelled` soon after the
    /// stop, or `DeviceError`.
    std::function<std::unique_ptr<Engine>(const std::shared_ptr<const Scene>&,
                                          const std::stop_token&)>
        make;
    /// May take a moment to start a driver.
    std::function<DeviceStatus()> status = [] { return DeviceStatus(); };

    /// Only for an engine that draws to a device's memory.
    BufferSharer share_buffer = nullptr;
    /// Turns to the device of the current OpenGL context, and returns whether that is a change.
    std::function<bool()> use_display_device = [] { return false; };

    /// Only for an engine on the host: `make`, for a set that the processor supports.
    std::function<std::unique_ptr<Engine>(const std::shared_ptr<const Scene>&,
                                          const std::stop_token&, cpu::InstructionSet)>
        make_for = nullptr;

    /// Whether it draws with the host's threads, to the host's memory.
    [[nodiscard]] bool on_host() const { return !share_buffer; }
};

/// From the one that always works to the one that is preferred.
using EngineTable = std::span<const EngineType>;

EngineTable engine_types();

}  // namespace twinray
