#include "app/timing/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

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

}  // namespace

double percentile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     rank - std::floor(rank));
}

Statistics statistics_of(std::span<const Run> repeats) {
    std::vector<double> frame_ms;
    double present_ms = 0;
    double rays = 0;
    for (const Run& run : repeats) {
        frame_ms.insert(frame_ms.end(), run.frame_ms.begin(), run.frame_ms.end());
        present_ms += sum(run.present_ms);
        rays += static_cast<double>(run.rays);
    }
    const auto frames = static_cast<double>(frame_ms.size());
    const double seconds = sum(frame_ms) / 1000;
    Statistics statistics{.seconds = seconds / static_cast<double>(repeats.size()),
                          .fps = frames / seconds,
                          .mean_ms = 1000 * seconds / frames,
                          .median_ms = percentile(frame_ms, 0.5),
                          .p1_ms = percentile(frame_ms, 0.01),
                          .p99_ms = percentile(frame_ms, 0.99),
                          .rays_per_second = rays / seconds};
    if (!repeats.front().present_ms.empty()) statistics.present_ms = present_ms / frames;
    return statistics;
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

}  // namespace twinray
