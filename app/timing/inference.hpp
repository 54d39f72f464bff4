#pragma once

// What a few repeats say about the times that they were drawn from.

#include <optional>
#include <span>

namespace twinray {

inline constexpr double confidence = 0.95;
/// With two repeats on a side, Welch's interval can cover far less often than it claims.
inline constexpr std::size_t least_repeats = 3;

double mean(std::span<const double> values);
/// Of values above 0.
double geometric_mean(std::span<const double> values);
/// The sample standard deviation; 0 for one value.
double standard_deviation(std::span<const double> values);

struct SpeedUp {
    struct Interval {
        double low = 0;
        double high = 0;
        /// The chance of a ratio this far from 1, if nothing had changed.
        double p_value = 0;
    };

    /// The time before over the time after, of their geometric means.
    double ratio = 1;
    /// At the level of `confidence`. Empty with fewer than `least_repeats` on a side.
    std::optional<Interval> interval = std::nullopt;
};

/// Welch's t interval on the logarithms of the times, whose noise grows in proportion to them. Each
/// time is a whole repeat's: the frames of one repeat share its disturbances, so are no sample.
SpeedUp estimate_speed_up(std::span<const double> before, std::span<const double> after);

}  // namespace twinray
