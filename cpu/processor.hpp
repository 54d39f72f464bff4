#pragma once

#include <array>
#include <string>
#include <string_view>

namespace twinray::cpu {

enum class InstructionSet { baseline, avx2, avx512 };

inline constexpr std::array all_instruction_sets{InstructionSet::baseline, InstructionSet::avx2,
                                                 InstructionSet::avx512};

/// "baseline", "avx2" or "avx512", as `TWINRAY_ISA` spells it.
std::string_view name_of(InstructionSet instructions);

bool is_supported(InstructionSet instructions);

/// The set that `TWINRAY_ISA` names, or else the widest that this processor runs. Throws if the
/// variable names one that is unknown or unsupported.
InstructionSet chosen_instruction_set();

std::string processor_name();

/// The threads that the process can keep busy, within its affinity and its container's CPU quota.
int available_threads();

}  // namespace twinray::cpu
