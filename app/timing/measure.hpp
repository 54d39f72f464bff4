#pragma once

#include <functional>
#include <stop_token>

#include "app/engines/table.hpp"
#include "app/flights/flight.hpp"
#include "app/timing/results.hpp"

namespace twinray {

/// A window that shows a timed run's frames. It is called on the thread that times the run. The
/// time spent in `acquire` and `present` is reported apart, as the time to present. Any call may
/// throw `Cancelled`, if the user has had enough.
class RunDisplay {
public:
    virtual ~RunDisplay() = default;

    /// Comes before each run, and is not timed.
    virtual void begin(const EngineType& type, const Configuration& configuration) = 0;

    /// Where the next frame goes, in the engine's kind of memory. With an empty target it stays in
    /// the engine, for `present` to read.
    virtual ImageView acquire() = 0;

    /// Shows the frame that was just drawn. It is not called if drawing threw.
    virtual void present(Engine& engine) = 0;
};

/// Warms the engine up, then draws every frame of the flight, one at a time, and fills in the run's
/// frame times, rays and CPU use. `display` may be null. `after_frame` is told how many frames are
/// done, and is not timed.
void measure_frames(Engine& engine, const FrameRequest& request, const Flight& flight,
                    RunDisplay* display, const std::function<void(int)>& after_frame,
                    const std::stop_token& stop, Run& run);

}  // namespace twinray
