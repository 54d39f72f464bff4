#include "app/report/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace twinray::chart {
namespace {

/// Past this ratio, the smallest value would be only a few pixels long on a linear axis.
constexpr double widest_linear_ratio = 20;
constexpr int most_steps = 6;

/// The series ..., 0.5, 1, 2, 5, 10, 20, ..., in which 1 has the index 0.
double round_number(int index) {
    const int decade = static_cast<int>(std::floor(index / 3.0));
    return std::array{1, 2, 5}.at(index - 3 * decade) * std::pow(10.0, decade);
}

/// The index of the first round number that is at least the value, among every `stride`th.
int index_at_least(double value, int stride = 1) {
    int index = 3 * static_cast<int>(std::floor(std::log10(value)));
    while (round_number(index) < value) index += stride;
    return index;
}

}  // namespace

Axis Axis::covering(const std::vector<double>& values) {
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    const bool far_apart = *least > 0 && *most > widest_linear_ratio * *least;
    return far_apart ? logarithmic(*least, *most) : between(0, *most);
}

Axis Axis::between(double least, double most, double least_step) {
    if (most <= least) most = 1;
    const double step =
        std::max(least_step, round_number(index_at_least((most - least) / most_steps)));
    Axis axis;
    for (auto i = static_cast<int>(std::floor(least / step)); (i - 1) * step < most; ++i)
        axis.ticks_.push_back(i * step);
    return axis;
}

Axis Axis::logarithmic(double least, double most) {
    // Starting well below the smallest value gives its bar a length.
    const double start = least / 1.5;
    const int stride = most / start > 60 ? 3 : 1;
    Axis axis;
    axis.logarithmic_ = true;
    const int last = index_at_least(most, stride);
    for (int index = index_at_least(start, stride) - stride; index <= last; index += stride) {
        axis.ticks_.push_back(round_number(index));
    }
    return axis;
}

double Axis::share(double value) const {
    if (value <= ticks_.front()) return 0;
    if (!logarithmic_) return (value - ticks_.front()) / (ticks_.back() - ticks_.front());
    return std::log(value / ticks_.front()) / std::log(ticks_.back() / ticks_.front());
}

std::string tick_label(double value) {
    if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
    if (value >= 1e4) return fmt::format("{:g}k", value / 1e3);
    return fmt::format("{:g}", value);
}

}  // namespace twinray::chart
