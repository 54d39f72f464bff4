#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/choices/view_choice.hpp"
#include "app/engines/contender.hpp"
#include "app/flights/flight.hpp"
#include "app/output/command_text.hpp"
#include "app/timing/measure.hpp"
#include "app/timing/results.hpp"
#include "core/import/model.hpp"

namespace twinray {

/// Each GPU among the engines once, and the CPU with each instruction set and number of threads.
/// With no sets, the engine chooses.
std::vector<Contender> every_contender(
    const std::vector<const EngineType*>& engines, const std::vector<int>& threads,
    const std::vector<cpu::InstructionSet>& instruction_sets = {});

/// Every combination of these lists is run on each model.
struct Plan {
    /// The first is the baseline.
    std::vector<Contender> contenders;
    std::vector<Mode> modes;
    std::vector<Size> sizes;
    int repeats = 1;
    /// Whether a run whose device fails is made again on the engine that takes over.
    bool falls_back = false;
    /// The look, normals and lighting of every run, and the threads of one that falls back.
    FrameRequest request = {};
    Flight flight = {};
    /// Worked out for each model. Its clip plays once over the flight, unless it names a moment.
    ViewChoice view = {};

    // Only recorded, so that the runs can be repeated.
    std::vector<std::string> models = {};
    InputChoice inputs = {};
    std::string label = {};

    /// Those of the contenders, each once.
    [[nodiscard]] std::vector<const EngineType*> engines() const;
    [[nodiscard]] std::size_t runs_per_model() const;
};

/// A model, and what loading it cost.
struct LoadedModel {
    /// What `load_model` was given.
    std::string source;
    std::shared_ptr<const Scene> scene;
    double load_seconds = 0;
    /// The most that the process grew while loading; 0 if nobody measured it.
    std::size_t load_peak_bytes = 0;
};

struct ExperimentHooks {
    /// Shows the frames, if it is set.
    RunDisplay* display = nullptr;
    /// Told, outside the timed region, which run is going on and what share of the present model's
    /// runs is done.
    std::function<void(const Configuration&, double done)> progress = nullptr;
    /// Given, after each run or failure, the results so far.
    std::function<void(const Results&)> checkpoint = nullptr;
    std::stop_token stop = {};
};

/// Times runs and proves them fair. `bench`, `bench --window` and the viewer all measure through
/// it. Each run builds an engine of its own, so that its figures owe nothing to the runs before it.
class Experiment {
public:
    /// Describes the machine and starts each engine's runtime, which no run should pay for.
    explicit Experiment(Plan plan, ExperimentHooks hooks = {});

    /// Adds the plan's runs on one model to the results. A run that throws becomes a failure, as
    /// does a model that lacks what the plan names, and the others go on. `Cancelled` is passed on,
    /// and the runs that finished stay.
    void run(const LoadedModel& model);
    /// Times the opening of a model. One that does not load becomes a failure in the results.
    std::optional<LoadedModel> load(const std::string& source, const std::function<Model()>& open);

    [[nodiscard]] Results& results() { return results_; }

private:
    void skip(const std::string& source, const std::string& error);
    void checkpoint() const;
    /// Sets `flight_`, and returns the request that all runs on the scene start from.
    FrameRequest prepare_for(const Scene& scene);
    void compare_contenders(const LoadedModel& model, const FrameRequest& request);
    void attempt_run(const LoadedModel& model, const Contender& contender,
                     const FrameRequest& request, std::vector<Image>& baseline);
    Run measure_run(const LoadedModel& model, const Contender& contender, FrameRequest request,
                    std::vector<Image>& baseline);

    Plan plan_;
    ExperimentHooks hooks_;
    Results results_;
    /// The plan's, on the present model.
    Flight flight_;
    /// What each engine's runtime holds with no model.
    std::map<const EngineType*, std::size_t> runtime_bytes_;
    std::size_t runs_done_ = 0;
    /// The runs of each configuration that have finished.
    std::map<Configuration, int> repeats_;
};

}  // namespace twinray
