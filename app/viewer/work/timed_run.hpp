#pragma once

#include <filesystem>
#include <vector>

#include "app/guarded.hpp"
#include "app/timing/experiment.hpp"
#include "app/viewer/work/activity.hpp"
#include "app/viewer/work/job.hpp"
#include "app/viewer/work/run_relay.hpp"
#include "app/viewer/work/stage.hpp"

namespace twinray::viewer {

/// Times the standard path on each engine, with the window's settings, and shows its frames.
class TimedRun {
public:
    TimedRun(const OpenModel& model, const FrameRequest& view,
             const std::filesystem::path& environment_file, Presenter& presenter, Wakeup& wakeup);
    TimedRun(const TimedRun&) = delete;
    TimedRun& operator=(const TimedRun&) = delete;
    ~TimedRun() { cancel(); }

    [[nodiscard]] RunRelay& relay() { return relay_; }
    [[nodiscard]] const RunRelay& relay() const { return relay_; }
    [[nodiscard]] Activity progress() const { return progress_.get(); }
    [[nodiscard]] bool done() const { return job_.done(); }

    void cancel();
    /// The runs that have finished. It does not wait for the others. Call it once.
    Results results() { return done() ? job_.get() : so_far_.get(); }

private:
    Results run(Plan plan, const LoadedModel& model, const std::stop_token& stop);

    RunRelay relay_;
    Guarded<Activity> progress_;
    Guarded<Results> so_far_;
    Job<Results> job_;
};

}  // namespace twinray::viewer
