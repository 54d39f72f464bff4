#pragma once

#include <algorithm>

#include "core/frame/request.hpp"

namespace twinray {

/// Hands out a still picture's samples in batches that are short enough to abandon, and to keep a
/// progress bar moving.
class Refinement {
public:
    explicit Refinement(int samples = converged_samples) : total_(samples) {}

    [[nodiscard]] int done() const { return done_; }
    [[nodiscard]] float share_done() const { return static_cast<float>(done_) / total_; }
    [[nodiscard]] bool complete() const { return done_ >= total_; }
    /// One more sample, once it is complete.
    [[nodiscard]] Samples next() const { return {done_, std::clamp(total_ - done_, 1, batch_)}; }

    /// Notes that `next` has been traced.
    void advance(double seconds) {
        constexpr double batch_seconds = 0.03;
        // One timing of a short batch is too rough to leap on.
        constexpr double fastest_growth = 4;
        const int count = next().count;
        done_ += count;
        batch_ = std::max(1.0, count * std::min(batch_seconds / seconds, fastest_growth));
    }

private:
    int total_;
    int done_ = 0;
    int batch_ = 1;
};

}  // namespace twinray
