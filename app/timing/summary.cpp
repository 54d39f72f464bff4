#include "app/timing/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/output/command_text.hpp"

namespace twinray {
namespace {

double sum(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

std::optional<double> spread_of(const std::vector<Run>& repeats, double mean_seconds) {
    if (repeats.size() < 2) return std::nullopt;
    double squares = 0;
    for (const Run& run : repeats) squares += std::pow(sum(run.frame_ms) / 1000 - mean_seconds, 2);
    return std::sqrt(squares / static_cast<double>(repeats.size() - 1)) / mean_seconds;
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

bool same_pictures(const Configuration& a, const Configuration& b) {
    return a.model == b.model && a.mode == b.mode && a.size == b.size;
}

/// Only thread counts whose pictures agree with the baseline are considered.
std::optional<double> speed_up_over_best_cpu(const Summary& gpu, const std::vector<Summary>& all) {
    if (gpu.configuration.threads > 0 || !gpu.speed_up) return std::nullopt;
    std::optional<double> best;
    for (const Summary& cpu : all) {
        if (cpu.configuration.threads > 0 && cpu.baseline == gpu.baseline && cpu.speed_up) {
            best = std::max(best.value_or(1), *cpu.speed_up);
        }
    }
    return best ? std::optional(*gpu.speed_up / *best) : std::nullopt;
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
    for (const Run& run : results.runs) {
        auto known = std::find_if(summaries.begin(), summaries.end(), [&](const Summary& summary) {
            return summary.configuration == run.configuration;
        });
        if (known == summaries.end()) known = summaries.insert(known, {run.configuration, {}});
        known->repeats.push_back(run);
    }
    for (Summary& summary : summaries) {
        summary.statistics = statistics_of(summary.repeats);
        summary.spread = spread_of(summary.repeats, summary.statistics.seconds);
        summary.check = worst_check(summary.repeats);
        const Summary& baseline =
            *std::find_if(summaries.begin(), summaries.end(), [&](const Summary& other) {
                return same_pictures(other.configuration, summary.configuration);
            });
        summary.baseline = baseline.configuration;
        if (&baseline != &summary && summary.check &&
            agrees(*summary.check, summary.configuration.size)) {
            summary.speed_up = summary.statistics.fps / baseline.statistics.fps;
        }
    }
    for (Summary& summary : summaries) {
        summary.speed_up_over_best_cpu = speed_up_over_best_cpu(summary, summaries);
    }
    return summaries;
}

const Summary& summary_of(const Run& run, const std::vector<Summary>& summaries) {
    return *std::find_if(summaries.begin(), summaries.end(), [&](const Summary& summary) {
        return summary.configuration == run.configuration;
    });
}

std::string contender_name(const Configuration& configuration) {
    if (configuration.threads == 0) return configuration.engine;
    return fmt::format("{}, {} thread{}", configuration.engine, configuration.threads,
                       configuration.threads == 1 ? "" : "s");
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
