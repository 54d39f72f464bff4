#pragma once

#include <optional>

#include "app/engines/table.hpp"

namespace twinray {

/// An engine, and how much of the machine it may use: one side of a race or of a timed comparison.
struct Contender {
    const EngineType* type = nullptr;
    /// 0 on a GPU.
    int threads = 0;
    /// Empty on a GPU, and for the set that the CPU engine would choose.
    std::optional<cpu::InstructionSet> instructions = std::nullopt;

    bool operator==(const Contender&) const = default;

    /// Contenders of one kind differ only in their threads, so could share an engine.
    [[nodiscard]] Contender kind() const { return {type, 0, instructions}; }

    /// As `EngineType::make`.
    [[nodiscard]] std::unique_ptr<Engine> make(const std::shared_ptr<const Scene>& scene,
                                               const std::stop_token& stop) const {
        return instructions ? type->make_for(scene, stop, *instructions) : type->make(scene, stop);
    }
};

}  // namespace twinray
