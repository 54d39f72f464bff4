#pragma once

// What changed between two sittings.

#include <string>
#include <string_view>
#include <vector>

#include "app/timing/inference.hpp"
#include "app/timing/summary.hpp"

namespace twinray {

enum class Pictures { same, different, unchecked };

enum class Verdict {
    faster,
    slower,
    /// Its interval leaves out 1, but among so many pairs chance could have done that to one.
    perhaps_faster,
    perhaps_slower,
    within_noise,
    too_few_repeats,
    different_work,
};

std::string_view name_of(Pictures pictures);
std::string_view name_of(Verdict verdict);

/// The same configuration in both sittings.
struct RunPair {
    Summary before;
    Summary after;
    Pictures pictures = Pictures::unchecked;
    /// Empty if they did different work.
    std::optional<SpeedUp> speed_up = std::nullopt;
    Verdict verdict = Verdict::different_work;
};

struct Comparison {
    std::vector<RunPair> pairs;
    std::vector<Configuration> only_before;
    std::vector<Configuration> only_after;
};

/// Runs match if their models' file names, sizes, modes, engines and threads do. So must their
/// instruction sets, where a sitting has several.
Comparison compare(const Results& before, const Results& after);

/// The names of those settings that change the work and are not the same in both.
std::vector<std::string> differing_settings(const Results& a, const Results& b);

}  // namespace twinray
