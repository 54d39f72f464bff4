#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "core/engine.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

enum class EngineKind { cpu, cuda };

/// Indexed by a kind's value.
inline constexpr std::array<std::string_view, 2> engine_names{"cpu", "cuda"};

constexpr std::string_view name_of(EngineKind kind) {
    return engine_names.at(static_cast<std::size_t>(kind));
}

/// The engine that was asked for, or else the fastest that works here. Throws, with the reason, if
/// CUDA was asked for and cannot run. Asking for the CPU does not wake the CUDA driver.
EngineKind choose_engine(std::optional<EngineKind> asked);

/// The CPU, and then CUDA if it can run.
std::vector<EngineKind> working_engines();

/// Builds the scene's tree in the calling thread's TBB arena. Throws `Cancelled` soon after `stop`,
/// or `gpu::Error`.
std::unique_ptr<Engine> make_engine(EngineKind kind, const std::shared_ptr<const Scene>& scene,
                                    const std::stop_token& stop = {});

}  // namespace twinray
