#pragma once

#include <string>
#include <vector>

namespace twinray::chart {

/// Maps values to shares of a chart's side.
class Axis {
public:
    /// Runs from 0 to a round number, or is logarithmic if the values are so far apart that the
    /// smallest would be lost.
    static Axis covering(const std::vector<double>& values);
    /// Linear, with 0 among its ticks. `least` is at most 0.
    static Axis between(double least, double most, double least_step = 0);
    static Axis logarithmic(double least, double most);

    [[nodiscard]] bool is_logarithmic() const { return logarithmic_; }
    /// From one end to the other.
    [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }
    /// From 0 at the first tick to 1 at the last.
    [[nodiscard]] double share(double value) const;

private:
    bool logarithmic_ = false;
    std::vector<double> ticks_;
};

/// Such as "0.5", "200", "10k" or "2M".
std::string tick_label(double value);

}  // namespace twinray::chart
