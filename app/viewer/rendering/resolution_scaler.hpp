#pragma once

#include <optional>

#include "core/frame/request.hpp"

namespace twinray::viewer {

/// Chooses the resolution at which moving frames keep to a frame rate.
class ResolutionScaler {
public:
    static constexpr float least_scale = 0.2F;

    /// With no target the scale stays 1.
    explicit ResolutionScaler(std::optional<float> target_fps) : target_fps_(target_fps) {}

    [[nodiscard]] Size scaled(Size full) const;
    /// Notes what a frame of some size cost, in a window of the full size. Where frames keep
    /// history, which a new size loses, only a large error changes the scale.
    void observe(Size traced, Size full, double seconds, bool keeps_history = false);

private:
    std::optional<float> target_fps_;
    double seconds_per_pixel_ = 0;
    double scale_ = 1;
};

}  // namespace twinray::viewer
