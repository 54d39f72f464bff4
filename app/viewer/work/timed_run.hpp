#pragma once

#include <filesystem>
#include <vector>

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
    /// Waits for the end. After `cancel`, the results hold the runs that had finished.
    Results results() { return job_.get(); }

private:
    Results run(Plan plan, const LoadedModel& model, const std::stop_token& stop);

    RunRelay relay_;
    SharedActivity progress_;
    Job<Results> job_;
};

}  // namespace twinray::viewer
