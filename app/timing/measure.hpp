#pragma once

#include <functional>
#include <stop_token>

#include "app/flight.hpp"
#include "app/timing/results.hpp"
#include "app/timing/run_display.hpp"

namespace twinray {

/// Warms the engine up, then draws every frame of the flight, one at a time, and fills in the run's
/// frame times, rays and CPU use. `display` may be null. `after_frame` is told how many frames are
/// done, and is not timed.
void measure_frames(Engine& engine, const FrameRequest& request, const Flight& flight,
                    RunDisplay* display, const std::function<void(int)>& after_frame,
                    const std::stop_token& stop, Run& run);

}  // namespace twinray
