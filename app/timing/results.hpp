#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <string_view>
#include <tuple>
#include "core/frame/image.hpp"

namespace twinray {

/// What one run was asked to do. Repeats of a run share it.
struct Configuration {
    /// As it was typed.
    std::string model;
    std::string engine;
    int mode = 0;
    Size size;
    /// 0 on the GPU.
    int threads = 0;
    /// Empty on the GPU, and for the machine's own.
    std::string instruction_set = {};

    bool operator==(const Configuration&) const = default;
    bool operator<(const Configuration& other) const {
        const auto fields = [](const Configuration& c) {
            return std::tie(c.model, c.size.width, c.size.height, c.mode, c.engine,
                            c.instruction_set, c.threads);
        };
        return fields(*this) < fields(other);
    }
};

/// In place of `agreement_levels` for the realistic look, where rounding sends a few paths another
/// way and the denoiser spreads their light.
inline constexpr int realistic_agreement_levels = 16;

/// How a run's pictures compare with those of its baseline: the first run that finished with the
/// same model, mode and size.
struct PictureCheck {
    int frames = 0;
    /// In the frame that differs most.
    std::size_t different_pixels = 0;
};

/// What one run measured.
struct Run {
    Configuration configuration;
    std::size_t triangles = 0;
    std::vector<double> frame_ms = {};
    /// Empty unless the run was shown in a window.
    std::vector<double> present_ms = {};
    std::uint64_t rays = 0;
    /// A GPU's tracing launches, and the longest of them, warm-up included.
    int launches = 0;
    double longest_launch_ms = 0;
    double load_seconds = 0;
    /// Until the finished tree, which the frames were timed on, and until a quick one, if any.
    double build_seconds = 0;
    std::optional<double> quick_build_seconds = std::nullopt;
    double warm_up_seconds = 0;
    std::size_t peak_memory_bytes = 0;
    std::size_t peak_device_memory_bytes = 0;
    /// 100 is one busy core.
    double cpu_percent = 0;
    /// Empty for a baseline.
    std::optional<PictureCheck> check = std::nullopt;
    /// The share of the machine that other programs used meanwhile.
    double other_load_percent = 0;
    /// Among the finished runs of its configuration, from 1.
    int repeat = 1;
    /// From `sample_pictures`, in the first repeat. Older files have none.
    std::string picture_sample = {};
};

/// A run that did not finish. If its model did not load, the configuration has only the model.
struct Failure {
    Configuration configuration;
    std::string error;
};

/// Named facts for people to read, such as "cpu" and the processor's name.
using Facts = std::map<std::string, std::string>;

/// The fact for a device that no run was made on.
inline constexpr std::string_view unused_device = "not used";

inline std::string fact_or_blank(const Facts& facts, const std::string& name) {
    return facts.contains(name) ? facts.at(name) : "";
}

/// How far some results had grown at one time.
struct ResultCounts {
    std::size_t runs = 0;
    std::size_t failures = 0;
};

/// The contents of one result file: timed runs from one machine and one sitting.
struct Results {
    /// Where they were read from, if they were. It is not stored.
    std::filesystem::path file;
    /// The user's name for them, if any.
    std::string label;
    /// When the runs began, in ISO 8601.
    std::string date;
    /// The shell command that repeats them.
    std::string command;
    Facts machine;
    /// Of the program and its libraries.
    Facts versions;
    /// What all runs share, such as the look and the camera's flight.
    Facts settings;
    std::vector<Run> runs;
    std::vector<Failure> failures;
    /// Whether the user stopped the runs before the last one.
    bool interrupted = false;
    /// A small PNG of each model, in base 64.
    Facts pictures;

    [[nodiscard]] ResultCounts counts() const { return {runs.size(), failures.size()}; }

    /// The runs, failures and pictures that have been added. Each model's runs must lie together.
    [[nodiscard]] Results since(ResultCounts earlier) const;

    /// Adds what an earlier copy of `later` lacks.
    void catch_up_with(const Results& later);
};

/// The text of a result file, which is JSON.
std::string encode_results(const Results& results);

/// Throws an error that names the file and the cause.
Results read_results(const std::filesystem::path& file);

}  // namespace twinray
