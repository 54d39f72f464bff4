#pragma once

#include <memory>
#include <stop_token>

#include "core/engine.hpp"
#include "core/scene/scene.hpp"
#include "cpu/processor.hpp"

namespace twinray::cpu {

/// Builds the scene's BVH, in the calling thread's TBB arena, and returns an engine that traces
/// it.
std::unique_ptr<Engine> make_engine(std::shared_ptr<const Scene> scene,
                                    const std::stop_token& stop = {},
                                    InstructionSet instructions = chosen_instruction_set());

}  // namespace twinray::cpu
