#include "app/viewer/timing/timed_runs.hpp"

#include "app/timing/summary.hpp"

namespace twinray::viewer {

void TimedRuns::cancel() {
    if (!experiment_) return benchmark_.reset();
    experiment_->cancel();
    relay_->close();
}

bool TimedRuns::update(bool machine_is_idle) {
    if (experiment_) {
        if (!experiment_->done()) return relay_->serve();
        finish();
        experiment_.reset();
        relay_.reset();
        wakeup_.ring();
        return true;
    }
    if (!machine_is_idle) return false;
    progress_.set({"Timing", 0});
    const auto report = [this](const Configuration& run, double done) {
        progress_.set({"Timing " + contender_name(run), static_cast<float>(done)});
    };
    experiment_.emplace(benchmark_->work,
                        ExperimentHooks{&relay_.emplace(presenter_, wakeup_), report},
                        [this] { wakeup_.ring(); });
    return false;
}

void TimedRuns::finish() {
    const std::optional<Benchmark> ended = std::exchange(benchmark_, std::nullopt);
    if (ended && experiment_) ended->publish(experiment_->take_results());
}

}  // namespace twinray::viewer
