#pragma once

#include "app/engines.hpp"
#include "app/timing/results.hpp"

namespace twinray {

/// A window that shows a timed run's frames. It is called on the thread that times the run. The
/// time spent in `acquire` and `present` is reported apart, as the time to present. Any call may
/// throw `Cancelled`, if the user has had enough.
class RunDisplay {
public:
    virtual ~RunDisplay() = default;

    /// Comes before each run, and is not timed.
    virtual void begin(EngineKind kind, const Configuration& configuration) = 0;

    /// Where the next frame goes, in the engine's kind of memory. With an empty target it stays in
    /// the engine, for `present` to read.
    virtual Target acquire() = 0;

    /// Shows the frame that was just drawn. It is not called if drawing threw.
    virtual void present(Engine& engine) = 0;
};

}  // namespace twinray
