#include "app/viewer/rendering/resolution_scaler.hpp"

#include <algorithm>
#include <cmath>

namespace twinray::viewer {

Size ResolutionScaler::scaled(Size full) const {
    const auto side = [this](int pixels) {
        return std::max(1, static_cast<int>(std::lround(pixels * scale_)));
    };
    return {side(full.width), side(full.height)};
}

void ResolutionScaler::observe(Size traced, Size full, double seconds, bool keeps_history) {
    if (!target_fps_) return;
    // The rest of a frame's time goes to presenting it.
    constexpr double tracing_share = 0.85;
    constexpr double step = 0.05;
    const double latest = seconds / static_cast<double>(traced.area());
    seconds_per_pixel_ =
        seconds_per_pixel_ > 0 ? std::lerp(seconds_per_pixel_, latest, 0.3) : latest;
    const double affordable = tracing_share / *target_fps_ / seconds_per_pixel_;
    const double ideal = std::sqrt(affordable / static_cast<double>(full.area()));
    // A new size costs new buffers and a visible shimmer, so small errors are let be.
    const double slack = keeps_history ? 0.15 * scale_ : 0;
    if (ideal < scale_ - step / 2 - slack || ideal > scale_ + step * 1.5 + slack) {
        scale_ = std::clamp<double>(std::floor(ideal / step) * step, least_scale, 1);
    }
}

}  // namespace twinray::viewer
