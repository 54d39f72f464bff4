#include "app/timing/inference.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace twinray {
namespace {

/// Times that are all alike would otherwise leave the degrees of freedom undefined.
constexpr double least_deviation = 1e-9;

std::vector<double> logarithms(std::span<const double> values) {
    std::vector<double> logs(values.size());
    std::ranges::transform(values, logs.begin(), [](double value) { return std::log(value); });
    return logs;
}

double variance_of_mean_logarithm(std::span<const double> values) {
    const double deviation = std::max(standard_deviation(logarithms(values)), least_deviation);
    return deviation * deviation / static_cast<double>(values.size());
}

}  // namespace

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double geometric_mean(std::span<const double> values) {
    return std::exp(mean(logarithms(values)));
}

double standard_deviation(std::span<const double> values) {
    if (values.size() < 2) return 0;
    const double centre = mean(values);
    double squares = 0;
    for (const double value : values) squares += (value - centre) * (value - centre);
    return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

SpeedUp estimate_speed_up(std::span<const double> before, std::span<const double> after) {
    const double ratio = geometric_mean(before) / geometric_mean(after);
    if (std::min(before.size(), after.size()) < least_repeats) return {ratio};

    const double a = variance_of_mean_logarithm(before);
    const double b = variance_of_mean_logarithm(after);
    // The Welch-Satterthwaite equation.
    const boost::math::students_t distribution((a + b) * (a + b) /
                                               (a * a / static_cast<double>(before.size() - 1) +
                                                b * b / static_cast<double>(after.size() - 1)));
    const double error = std::sqrt(a + b);
    const double margin = std::exp(error * quantile(distribution, (1 + confidence) / 2));
    const double p_value = 2 * cdf(distribution, -std::abs(std::log(ratio)) / error);
    return {ratio, {{ratio / margin, ratio * margin, p_value}}};
}

}  // namespace twinray
