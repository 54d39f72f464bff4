#include "app/viewer/rendering/race.hpp"

#include <fmt/core.h>

namespace twinray::viewer {

RaceSides usual_sides(const EngineSelector& engines) {
    const std::vector<const EngineType*> working = engines.working();
    if (working.size() >= 2) return {Contender{working.front()}, Contender{working.back()}};
    const EngineType* host = &engines.types().front();
    return {simplified({host, 1, cpu::InstructionSet::baseline}), Contender{host}};
}

std::vector<Contender> possible_sides(const EngineSelector& engines) {
    std::vector<Contender> sides;
    for (const EngineType* type : engines.working()) {
        if (!type->make_for) {
            sides.push_back({type});
            continue;
        }
        const auto widest = std::ssize(sides);
        for (const cpu::InstructionSet set : cpu::all_instruction_sets) {
            if (cpu::is_supported(set))
                sides.insert(sides.begin() + widest, simplified({type, 0, set}));
        }
    }
    return sides;
}

Contender simplified(Contender side) {
    if (!side.type->make_for || side.instructions == cpu::chosen_instruction_set())
        side.instructions.reset();
    return side;
}

std::optional<double> lead_between(double left_ms, double right_ms) {
    // Two sides that share a machine differ by this much when they are the same.
    constexpr double least_lead = 1.1;
    const double lead = std::max(left_ms / right_ms, right_ms / left_ms);
    return lead >= least_lead ? std::optional(lead) : std::nullopt;
}

std::string kind_label(const Contender& side) {
    constexpr std::array labels{"SSE2", "AVX2", "AVX-512"};
    if (!side.type->make_for) return std::string(side.type->label);
    return labels.at(
        static_cast<std::size_t>(side.instructions.value_or(cpu::chosen_instruction_set())));
}

std::string side_label(const Contender& side, bool with_instruction_set) {
    if (!side.type->on_host()) return std::string(side.type->label);
    return fmt::format("{} · {} thread{}{}", side.type->label, side.threads,
                       side.threads == 1 ? "" : "s",
                       with_instruction_set && side.type->make_for ? " · " + kind_label(side) : "");
}

}  // namespace twinray::viewer
