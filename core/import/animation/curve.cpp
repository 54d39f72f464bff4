#include "core/import/animation/curve.hpp"

#include <algorithm>
#include <cmath>

namespace twinray::importer {
namespace {

/// A cubic Bézier function from 0 to `end`.
double bezier(double first_control, double second_control, double end, double u) {
    return 3 * u * (1 - u) * ((1 - u) * first_control + u * second_control) + u * u * u * end;
}

double bezier_between(const Curve::Key& from, const Curve::Key& to, double time) {
    // With its control points inside the segment, time only rises, and bisection finds it.
    const double span = to.time - from.time;
    const double first = std::clamp(from.out.x, 0.0, span);
    const double second = std::clamp(span + to.in.x, 0.0, span);
    double u = 0;
    for (int bit = 1; bit <= 32; ++bit) {
        const double further = u + std::ldexp(1.0, -bit);
        if (bezier(first, second, span, further) <= time - from.time) u = further;
    }
    const double rise = to.value - from.value;
    return from.value + bezier(from.out.y, rise + to.in.y, rise, u);
}

}  // namespace

bool Curve::is_sound() const {
    const auto is_finite = [](const Key& key) {
        return std::isfinite(key.time + key.value + key.in.x + key.in.y + key.out.x + key.out.y);
    };
    return !keys.empty() && std::ranges::all_of(keys, is_finite) &&
           std::ranges::is_sorted(keys, {}, &Key::time);
}

double Curve::at(double time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin()) return next->value;
    const Key& key = *(next - 1);
    if (next == keys.end() || key.time == time || key.segment == Segment::step) return key.value;
    if (key.segment == Segment::step_to_next) return next->value;
    if (key.segment == Segment::bezier) return bezier_between(key, *next, time);
    return std::lerp(key.value, next->value, (time - key.time) / (next->time - key.time));
}

}  // namespace twinray::importer
