#include "app/timing/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/output/command_text.hpp"
#include "app/timing/inference.hpp"
#include "app/timing/warnings.hpp"

namespace twinray {
namespace {

double sum(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

std::optional<double> spread_of(const Summary& summary) {
    if (summary.repeats.size() < 2) return std::nullopt;
    const auto seconds = each_repeat(summary, [](const Statistics& s) { return s.seconds; });
    return standard_deviation(seconds) / mean(seconds);
}

std::optional<PictureCheck> worst_check(const std::vector<Run>& repeats) {
    std::optional<PictureCheck> worst;
    for (const Run& run : repeats) {
        if (run.check && (!worst || run.check->different_pixels > worst->different_pixels)) {
            worst = run.check;
        }
    }
    return worst;
}

/// Gives speed-ups to summaries that drew the same pictures, of which the first is the baseline.
void compare_with_first(const std::vector<Summary*>& group) {
    const Summary& baseline = *group.front();
    std::optional<double> best_cpu;
    for (Summary* summary : group) {
        summary->baseline = baseline.configuration;
        if (summary == &baseline || !summary->check) continue;
        if (!agrees(*summary->check, summary->configuration.size)) continue;
        summary->speed_up = summary->statistics.fps / baseline.statistics.fps;
        if (summary->configuration.threads > 0)
            best_cpu = std::max(best_cpu.value_or(1), *summary->speed_up);
    }
    for (Summary* summary : group) {
        if (summary->configuration.threads == 0 && summary->speed_up && best_cpu)
            summary->speed_up_over_best_cpu = *summary->speed_up / *best_cpu;
    }
}

}  // namespace

double percentile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     rank - std::floor(rank));
}

std::vector<double> all_frame_ms(std::span<const Run> repeats) {
    std::vector<double> times;
    for (const Run& run : repeats)
        times.insert(times.end(), run.frame_ms.begin(), run.frame_ms.end());
    return times;
}

Statistics statistics_of(std::span<const Run> repeats) {
    const std::vector<double> frame_ms = all_frame_ms(repeats);
    const auto frames = static_cast<double>(frame_ms.size());
    const auto runs = static_cast<double>(repeats.size());
    const double seconds = sum(frame_ms) / 1000;
    Statistics all{.seconds = seconds / runs,
                   .fps = frames / seconds,
                   .mean_ms = 1000 * seconds / frames,
                   .median_ms = percentile(frame_ms, 0.5),
                   .p1_ms = percentile(frame_ms, 0.01),
                   .p99_ms = percentile(frame_ms, 0.99)};
    for (const Run& run : repeats) {
        all.rays_per_second += static_cast<double>(run.rays) / seconds;
        if (!run.present_ms.empty())
            all.present_ms = all.present_ms.value_or(0) + sum(run.present_ms) / frames;
        all.build_seconds += run.build_seconds / runs;
        if (run.quick_build_seconds) {
            all.quick_build_seconds =
                all.quick_build_seconds.value_or(0) + *run.quick_build_seconds / runs;
        }
        all.cpu_percent += run.cpu_percent / runs;
        all.peak_memory_bytes = std::max(all.peak_memory_bytes, run.peak_memory_bytes);
        all.peak_device_memory_bytes =
            std::max(all.peak_device_memory_bytes, run.peak_device_memory_bytes);
    }
    return all;
}

bool agrees(const PictureCheck& check, Size size) {
    return static_cast<double>(check.different_pixels) <=
           agreement_share * static_cast<double>(size.area());
}

std::vector<Summary> summarise(const Results& results) {
    std::vector<Summary> summaries;
    std::map<Configuration, std::size_t> places;
    for (const Run& run : results.runs) {
        const auto [place, is_new] = places.try_emplace(run.configuration, summaries.size());
        if (is_new) summaries.push_back({run.configuration, {}});
        summaries[place->second].repeats.push_back(run);
    }
    std::map<Configuration, std::vector<Summary*>> same_pictures;
    for (Summary& summary : summaries) {
        summary.statistics = statistics_of(summary.repeats);
        summary.spread = spread_of(summary);
        summary.check = worst_check(summary.repeats);
        summary.warnings = warnings_about(summary, results.machine);
        const Configuration& made = summary.configuration;
        same_pictures[{made.model, "", made.mode, made.size}].push_back(&summary);
    }
    for (const auto& [pictures, group] : same_pictures) compare_with_first(group);
    return summaries;
}

std::vector<double> each_repeat(const Summary& summary, Measure measure) {
    std::vector<double> values;
    values.reserve(summary.repeats.size());
    for (const Run& run : summary.repeats) values.push_back(measure(statistics_of({&run, 1})));
    return values;
}

Facts short_model_names(const Results& results) {
    Facts names;
    std::map<std::string, int> uses;
    for (const Run& run : results.runs) {
        const std::string& model = run.configuration.model;
        const std::string name = std::filesystem::path(model).filename();
        if (names.emplace(model, name).second) ++uses[name];
    }
    for (auto& [model, name] : names) {
        if (uses[name] > 1) name = model;
    }
    return names;
}

std::string instruction_set_of(const Configuration& configuration, const Results& results) {
    if (configuration.threads == 0 || !configuration.instruction_set.empty())
        return configuration.instruction_set;
    return fact_or_blank(results.machine, "instruction_set");
}

std::string contender_name(const Configuration& configuration) {
    if (configuration.threads == 0) return configuration.engine;
    const std::string& set = configuration.instruction_set;
    return fmt::format("{}, {} thread{}{}", configuration.engine, configuration.threads,
                       configuration.threads == 1 ? "" : "s", set.empty() ? "" : ", " + set);
}

std::string run_name(const Configuration& configuration) {
    return fmt::format("{}, {}, mode {}, {}", configuration.model, size_text(configuration.size),
                       configuration.mode, contender_name(configuration));
}

std::string subject_suffix(const Results& results) {
    const auto clause = [&](const char* fact, const char* words) {
        return results.settings.contains(fact) ? words + results.settings.at(fact) : "";
    };
    return clause("variant", ", variant ") + clause("animation", ", animation ") +
           clause("hidden_parts", ", hiding ");
}

std::string failure_text(const Failure& failure) {
    // An error from loading names its model already.
    if (failure.configuration.engine.empty()) return failure.error;
    return run_name(failure.configuration) + ": " + failure.error;
}

}  // namespace twinray
