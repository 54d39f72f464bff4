#pragma once

#include "app/viewer/notices.hpp"
#include "app/viewer/settings.hpp"
#include "app/viewer/timing/run_relay.hpp"

namespace twinray::viewer {

/// Shows a benchmark's frames in the window, in place of the viewports'.
class TimedRuns {
public:
    TimedRuns(Presenter& presenter, Wakeup& wakeup) : presenter_(presenter), wakeup_(wakeup) {}
    TimedRuns(const TimedRuns&) = delete;
    TimedRuns& operator=(const TimedRuns&) = delete;
    ~TimedRuns() { cancel(); }

    /// It starts once it has the machine to itself.
    void request(Benchmark benchmark) { benchmark_ = std::move(benchmark); }
    void cancel();

    /// Returns whether there is a new picture. Passes on what publishing throws.
    bool update(bool machine_is_idle);

    /// Publishes the runs that have finished, without waiting for the others.
    void finish();

    [[nodiscard]] bool active() const { return benchmark_.has_value(); }
    /// Null until the runs have started.
    [[nodiscard]] const RunRelay* relay() const { return relay_ ? &*relay_ : nullptr; }
    [[nodiscard]] Activity progress() const { return progress_.get(); }

private:
    Presenter& presenter_;
    Wakeup& wakeup_;
    std::optional<Benchmark> benchmark_;
    Synchronized<Activity> progress_;
    std::optional<RunRelay> relay_;
    std::optional<BackgroundExperiment> experiment_;
};

}  // namespace twinray::viewer
