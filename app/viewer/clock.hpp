#pragma once

#include <chrono>

namespace twinray::viewer {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
/// The viewer's logic is told the time, so that tests can choose it.
using Time = std::chrono::time_point<Clock, Seconds>;

}  // namespace twinray::viewer
