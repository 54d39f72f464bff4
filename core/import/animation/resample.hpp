#pragma once

#include <cmath>
#include <functional>

#include "core/import/animation/drivers.hpp"
#include "core/import/limits.hpp"
#include "core/scene/graph.hpp"

namespace twinray::importer {

/// The stretch of a file's timeline that a clip plays, in seconds.
struct TimeRange {
    double start = 0;
    /// Infinite for the last key's time.
    double end = HUGE_VAL;
};

/// Makes a clip of properties that depend on curves in ways that a `Channel` cannot express: Euler
/// angles, pivots, or a kind of segment for each key. It has a linear key at each of the curves'
/// keys, and between them as many as it takes to follow them within about a thousandth.
class Resampler {
public:
    /// Whether to follow the curves between their keys. Rotations that are written out as matrices
    /// would shrink on the way.
    enum class Between { follow, interpolate };

    Resampler(std::string name, TimeRange range, const MemoryBudget& budget)
        : clip_{std::move(name)}, range_(range), budget_(budget) {}

    /// Each takes a function of the numbers that the drivers set, and does nothing without any.
    void add_transform(std::uint32_t node, const Drivers& drivers,
                       const std::function<Transform()>& transform,
                       Between between = Between::follow);
    void add_morph_weights(std::uint32_t node, const Drivers& drivers,
                           const std::function<std::vector<double>()>& weights);

    [[nodiscard]] Clip take() && { return std::move(clip_); }

private:
    [[nodiscard]] std::vector<double> key_times(const Drivers& drivers) const;
    void add(Channel channel, const Drivers& drivers,
             const std::function<std::vector<double>()>& values, Between between);

    Clip clip_;
    TimeRange range_;
    MemoryBudget budget_;
    std::size_t numbers_ = 0;
};

}  // namespace twinray::importer
