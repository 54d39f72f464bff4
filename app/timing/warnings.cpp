#include "app/timing/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace twinray {
namespace {

constexpr double most_other_load_percent = 10;
/// Of the CPU time that a run's threads could have used.
constexpr double least_cpu_share = 0.8;
constexpr double most_spread = 0.05;

/// Nothing if the file does not say.
std::optional<int> threads_of(const Facts& machine) {
    const std::string text = fact_or_blank(machine, "cpu_threads");
    int threads = 0;
    std::from_chars(text.data(), text.data() + text.size(), threads);
    return threads > 0 ? std::optional(threads) : std::nullopt;
}

/// What a run's threads would use if they never waited. They rest while a frame is presented.
double possible_cpu_percent(const Run& run) {
    const Statistics figures = statistics_of({&run, 1});
    return 100.0 * run.configuration.threads * figures.mean_ms /
           (figures.mean_ms + figures.present_ms.value_or(0));
}

std::optional<std::string> lack_of_cpu(const Summary& summary, const Facts& machine) {
    const int threads = summary.configuration.threads;
    if (const auto available = threads_of(machine); available && threads > *available)
        return fmt::format("the machine runs only {} threads at once", *available);

    const Run& busiest = *std::ranges::max_element(summary.repeats, {}, &Run::other_load_percent);
    if (busiest.other_load_percent > most_other_load_percent) {
        return fmt::format("the machine was busy: other programs took {:.0f}% of it",
                           busiest.other_load_percent);
    }
    if (threads == 0) return std::nullopt;
    const auto share = [](const Run& run) { return run.cpu_percent / possible_cpu_percent(run); };
    const Run& starved = *std::ranges::min_element(summary.repeats, {}, share);
    if (share(starved) >= least_cpu_share) return std::nullopt;
    return fmt::format("it got {:.0f}% CPU of a possible {:.0f}%, so the machine was busy{}",
                       starved.cpu_percent, possible_cpu_percent(starved),
                       threads > 1 ? " or the frames are too small to share" : "");
}

}  // namespace

std::vector<std::string> warnings_about(const Summary& summary, const Facts& machine) {
    std::vector<std::string> warnings;
    if (auto lack = lack_of_cpu(summary, machine)) warnings.push_back(std::move(*lack));
    if (summary.spread > most_spread) {
        warnings.push_back(
            fmt::format("the spread of its repeats is large, {:.0f}%", 100 * *summary.spread));
    }
    return warnings;
}

}  // namespace twinray
