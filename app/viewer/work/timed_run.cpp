#include "app/viewer/work/timed_run.hpp"

#include <utility>

#include "app/timing/summary.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

Plan plan_for(const Source& source, const FrameRequest& view,
              const std::filesystem::path& environment_file) {
    return {.engines = working_engines(),
            .modes = {view.mode},
            .sizes = {view.size},
            .threads = {view.threads},
            .request = view,
            .models = {source.name},
            .up = source.up,
            .environment_file = environment_file};
}

}  // namespace

TimedRun::TimedRun(const OpenModel& model, const FrameRequest& view,
                   const std::filesystem::path& environment_file, Presenter& presenter,
                   Wakeup& wakeup)
    : relay_(presenter, wakeup),
      job_([this, plan = plan_for(model.source, view, environment_file),
            loaded = LoadedModel{model.source.name, model.model.scene, model.load_seconds}](
               const std::stop_token& stop) { return run(plan, loaded, stop); }) {}

void TimedRun::cancel() {
    job_.cancel();
    relay_.close();
}

Results TimedRun::run(Plan plan, const LoadedModel& model, const std::stop_token& stop) {
    progress_.set({"Timing", 0});
    const auto report = [this](const Configuration& configuration, double done) {
        progress_.set({"Timing " + contender_name(configuration), static_cast<float>(done)});
    };
    const auto keep = [this](const Results& results) { so_far_.set(results); };
    Experiment experiment(std::move(plan), {&relay_, report, keep, stop});
    try {
        experiment.run(model);
    } catch (const Cancelled&) {
        // The runs that finished are still worth keeping.
    }
    return std::move(experiment.results());
}

}  // namespace twinray::viewer
