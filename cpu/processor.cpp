#include "cpu/processor.hpp"

#include <cpuid.h>
#include <fmt/core.h>
#include <tbb/info.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "os/limits.hpp"

namespace twinray::cpu {

std::string_view name_of(InstructionSet instructions) {
    constexpr std::array<std::string_view, 3> names{"baseline", "avx2", "avx512"};
    return names.at(static_cast<std::size_t>(instructions));
}

bool is_supported(InstructionSet instructions) {
    // Unlike xsimd's dispatcher, this also checks that the system saves the wide registers.
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    return std::array{true, avx2, avx512}.at(static_cast<std::size_t>(instructions));
}

InstructionSet chosen_instruction_set() {
    const char* forced = std::getenv("TWINRAY_ISA");
    if (forced == nullptr || *forced == '\0') {
        return *std::find_if(all_instruction_sets.rbegin(), all_instruction_sets.rend(),
                             is_supported);
    }
    for (const InstructionSet instructions : all_instruction_sets) {
        if (name_of(instructions) != forced) continue;
        if (is_supported(instructions)) return instructions;
        throw std::runtime_error(fmt::format("TWINRAY_ISA: this processor has no {}", forced));
    }
    throw std::runtime_error(
        fmt::format("TWINRAY_ISA is '{}', not baseline, avx2 or avx512", forced));
}

std::string processor_name() {
    constexpr unsigned first_brand_leaf = 0x80000002;
    std::array<unsigned, 13> words{};  // The last word ends the string.
    for (unsigned i = 0; i < 3; ++i) {
        unsigned* out = &words.at(4 * std::size_t{i});
        __get_cpuid(first_brand_leaf + i, out, out + 1, out + 2, out + 3);
    }
    std::string name(reinterpret_cast<const char*>(words.data()));
    name.erase(name.find_last_not_of(' ') + 1);
    return name.erase(0, name.find_first_not_of(' '));
}

int available_threads() {
    static const int threads = [] {
        const int cores = tbb::info::default_concurrency();
        return std::min(cores, os::quota_cores().value_or(cores));
    }();
    return threads;
}

}  // namespace twinray::cpu
