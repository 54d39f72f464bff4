#pragma once

#include "app/support/synchronized.hpp"
#include "app/timing/experiment.hpp"
#include "core/background_task.hpp"
#include "core/cancel.hpp"

namespace twinray {

/// Makes an `Experiment` with the hooks that it is given, and runs it.
using TimedWork = std::function<Results(ExperimentHooks)>;

/// Timed runs on a thread of their own, so that those that have finished can be saved at any time,
/// however slow the next is to stop.
class BackgroundExperiment {
public:
    /// `hooks` gets a checkpoint and a stop token. `on_end` is called on the experiment's thread.
    BackgroundExperiment(const TimedWork& work, ExperimentHooks hooks, std::function<void()> on_end)
        : task_(
              [=, this](const std::stop_token& stop) mutable {
                  hooks.checkpoint = [this](const Results& results) {
                      so_far_.change([&](Results& copy) { copy.catch_up_with(results); });
                  };
                  hooks.stop = stop;
                  return work(hooks);
              },
              std::move(on_end)) {}

    [[nodiscard]] bool done() const { return task_.done(); }
    void cancel() { task_.cancel(); }

    /// The runs that have finished. It does not wait for the others. Call it once.
    Results take_results() {
        try {
            if (done()) return task_.get();
        } catch (const Cancelled&) {
            // The runs that finished are still worth keeping.
        }
        cancel();
        Results results = so_far_.get();
        results.interrupted = true;
        return results;
    }

private:
    Synchronized<Results> so_far_;
    BackgroundTask<Results> task_;
};

}  // namespace twinray
