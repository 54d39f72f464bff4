#pragma once

#include <chrono>
#include <utility>

namespace twinray {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
/// The viewer's logic is told the time, so that tests can choose it.
using Time = std::chrono::time_point<Clock, Seconds>;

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
    Clock::time_point start_ = Clock::now();
};

}  // namespace twinray
