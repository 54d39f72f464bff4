#pragma once

#include <string>

#include "core/import/animation/curve.hpp"

namespace twinray::importer {

/// Curves, and the numbers that they set.
class Drivers {
public:
    struct Driver {
        Curve curve;
        double* number;
    };

    explicit Drivers(std::vector<std::string>& warnings) : warnings_(warnings) {}

    /// The number must stay where it is. A curve that is not sound is left out with a warning.
    void add(Curve curve, double& number) {
        if (curve.is_sound()) {
            all_.push_back({std::move(curve), &number});
        } else {
            warnings_.emplace_back(
                "an animation curve is left out: its keys are missing, not finite or out of order");
        }
    }

    [[nodiscard]] const std::vector<Driver>& all() const { return all_; }

    void set_time(double time) const {
        for (const auto& [curve, number] : all_) *number = curve.at(time);
    }

private:
    std::vector<std::string>& warnings_;
    std::vector<Driver> all_;
};

}  // namespace twinray::importer
