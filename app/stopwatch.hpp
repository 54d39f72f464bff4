#pragma once

#include <chrono>
#include <utility>

namespace twinray {

/// Wall-clock time since it was made.
class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return Seconds(Clock::now() - start_).count(); }

    /// The milliseconds since the last lap; the next one starts now.
    double lap_ms() {
        const Clock::time_point now = Clock::now();
        return 1000 * Seconds(now - std::exchange(start_, now)).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    Clock::time_point start_ = Clock::now();
};

}  // namespace twinray
