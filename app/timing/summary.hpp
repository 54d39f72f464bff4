#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/timing/results.hpp"

namespace twinray {

/// The value that a share (0 to 1) of the values lies below, interpolated linearly between ranks.
/// There must be a value.
double percentile(std::vector<double> values, double share);

/// The figures of one run, or of all repeats of one.
struct Statistics {
    /// Of one run: the mean, if there are several.
    double seconds = 0;
    double fps = 0;
    double mean_ms = 0;
    double median_ms = 0;
    double p1_ms = 0;
    double p99_ms = 0;
    double rays_per_second = 0;
    /// The mean time to present a frame, for runs in a window.
    std::optional<double> present_ms = std::nullopt;
    double build_seconds = 0;
    std::optional<double> quick_build_seconds = std::nullopt;
    double cpu_percent = 0;
    /// The highest of the repeats.
    std::size_t peak_memory_bytes = 0;
    std::size_t peak_device_memory_bytes = 0;
};

std::vector<double> all_frame_ms(std::span<const Run> repeats);

Statistics statistics_of(std::span<const Run> repeats);

/// Whether so few pixels differ that the two runs did the same work.
bool agrees(const PictureCheck& check, Size size);

/// All repeats of one configuration: a line of the table.
struct Summary {
    Configuration configuration;
    std::vector<Run> repeats;
    Statistics statistics = {};
    /// The sample standard deviation of the repeats' seconds, as a share of their mean.
    std::optional<double> spread = std::nullopt;
    /// The worst of the repeats' checks.
    std::optional<PictureCheck> check = std::nullopt;
    /// The configuration that this one is compared with: itself, for a baseline.
    Configuration baseline = {};
    /// How many times faster than the baseline. Empty unless the pictures agree.
    std::optional<double> speed_up = std::nullopt;
    /// For a GPU that ran beside several thread counts: how many times faster than the fastest.
    std::optional<double> speed_up_over_best_cpu = std::nullopt;
    /// Why its times should not be trusted.
    std::vector<std::string> warnings = {};
};

/// In the order in which the configurations first ran.
std::vector<Summary> summarise(const Results& results);

using Measure = double (*)(const Statistics&);

/// The measure of each repeat alone.
std::vector<double> each_repeat(const Summary& summary, Measure measure);

/// Each model's file name, or the model as it was typed if another has the same.
Facts short_model_names(const Results& results);

/// The one that it ran with; empty on a GPU.
std::string instruction_set_of(const Configuration& configuration, const Results& results);

/// "cuda", "cpu, 1 thread" or "cpu, 8 threads, avx2".
std::string contender_name(const Configuration& configuration);

/// Such as "chess, 1920x1080, mode 9, cuda".
std::string run_name(const Configuration& configuration);

/// Such as ", variant Red, animation Run, hiding wheel*"; empty for models as their files have
/// them.
std::string subject_suffix(const Results& results);

/// What failed and why, in one line.
std::string failure_text(const Failure& failure);

}  // namespace twinray
