#include <algorithm>
#include <mutex>
#include <semaphore>
#include <set>

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/engines/selector.hpp"
#include "app/output/terminal.hpp"
#include "app/report/report.hpp"
#include "app/support/errors.hpp"
#include "app/timing/background_experiment.hpp"
#include "app/timing/checkpoint_file.hpp"
#include "app/timing/experiment.hpp"
#include "app/timing/summary.hpp"
#include "app/viewer/event_loop.hpp"
#include "core/cancel.hpp"
#include "cpu/processor.hpp"
#include "os/files.hpp"

namespace twinray {
namespace {

/// About 50 thousand, 350 thousand and 1 million triangles.
constexpr std::array default_models{"chess", "fractal:6", "fractal:7"};

/// The CPU comes first, so that it is the baseline.
std::vector<const EngineType*> engines_from(const Arguments& arguments) {
    if (arguments.engines.empty()) return EngineSelector().working();
    std::set<const EngineType*> types;
    for (const auto* asked : arguments.engines) types.insert(&EngineSelector(asked).current());
    return {types.begin(), types.end()};
}

/// The fewest come first, so that they are the baseline.
std::vector<int> threads_from(const Arguments& arguments) {
    std::set<int> counts(arguments.threads.begin(), arguments.threads.end());
    if (counts.empty()) {
        counts.insert(cpu::available_threads());
        if (arguments.inputs.empty()) counts.insert(1);
    }
    return {counts.begin(), counts.end()};
}

/// The narrowest comes first, so that it is the baseline.
std::vector<cpu::InstructionSet> instruction_sets_from(const Arguments& arguments) {
    std::vector<cpu::InstructionSet> sets = arguments.instruction_sets;
    std::ranges::sort(sets);
    std::ranges::for_each(sets, require_supported);
    return sets;
}

std::vector<std::string> models_from(const Arguments& arguments) {
    if (arguments.inputs.empty()) return {default_models.begin(), default_models.end()};
    std::vector<std::string> models;
    std::set<std::string> seen;
    for (const std::string& model : arguments.inputs) {
        if (seen.insert(model).second) models.push_back(model);
    }
    return models;
}

Plan plan_from(const Arguments& arguments, const std::stop_token& stop) {
    return {
        .contenders = every_contender(engines_from(arguments), threads_from(arguments),
                                      instruction_sets_from(arguments)),
        .modes = arguments.modes.empty() ? std::vector{Mode::plain, Mode::mlaa} : arguments.modes,
        .sizes = arguments.sizes.empty() ? std::vector{standard_size} : arguments.sizes,

        .repeats = arguments.repeats,
        .falls_back = arguments.engines == std::vector<const EngineType*>{nullptr},
        .request = request_from(arguments, Look::classic, stop),
        .flight = flight_from(arguments),
        .view = arguments.view,
        .models = models_from(arguments),
        .inputs = {arguments.up, arguments.variant, arguments.environment},
        .label = arguments.label};
}

/// Writes every output that it can, and returns what went wrong with the others.
std::vector<std::string> publish(const Results& results, const Arguments& arguments) {
    std::vector<std::string> problems;
    const auto attempt_to = [&](const std::filesystem::path& output, auto write) {
        try {
            if (!output.empty()) write();
        } catch (const std::system_error& error) {
            problems.emplace_back(error.what());
        }
    };
    const auto attempt = [&](const std::filesystem::path& file, auto encode) {
        attempt_to(file, [&] { os::write_file(file, encode()); });
    };
    const Report report(&results, 1);
    attempt(arguments.json, [&] { return encode_results(results); });
    attempt(arguments.csv, [&] { return report_csv(report); });
    attempt(arguments.html, [&] { return report_html(report); });
    attempt_to(arguments.figures, [&] { write_figures(report, arguments.figures); });
    const bool all_saved = problems.empty();

    const std::set outputs{arguments.json, arguments.csv, arguments.html};
    if (outputs.contains(os::standard_output)) {
        std::fputs(report_text(report).c_str(), stderr);
    } else {
        attempt(os::standard_output, [&] { return report_text(report); });
    }

    // A run in the window is always saved, as it is by the viewer's key.
    const bool unnamed = arguments.window && outputs == std::set{std::filesystem::path()};
    if (all_saved && !unnamed) return problems;
    try {
        const std::filesystem::path folder =
            all_saved ? "" : std::filesystem::temp_directory_path();
        tell("results saved as " +
             os::write_new_file(".json", encode_results(results), folder).string());
    } catch (const std::system_error& error) {
        problems.emplace_back(error.what());
    }
    return problems;
}

/// Publishes the runs that finished, tells what went wrong, and throws the last of that.
void conclude(const Results& results, const Arguments& arguments) {
    // With nothing to show, the files of an earlier sitting stay as they are.
    std::vector<std::string> problems;
    if (!results.runs.empty()) problems = publish(results, arguments);
    for (const Failure& failure : results.failures) problems.push_back(failure_text(failure));
    if (problems.empty() && !results.interrupted) return;
    const std::size_t told_here = problems.size() - (results.interrupted ? 0 : 1);
    for (std::size_t i = 0; i < told_here; ++i) tell(problems[i]);
    if (results.interrupted) throw Cancelled();
    throw std::runtime_error(problems.back());
}

Results run_experiment(const Plan& plan, const Arguments& arguments, ExperimentHooks hooks,
                       std::mutex& writing) {
    ProgressBar bar;
    std::size_t models_done = 0;
    hooks.progress = [&, also = hooks.progress](const Configuration& run, double done) {
        const double all = (static_cast<double>(models_done) + done) / plan.models.size();
        bar.show(all, run_name(run));
        if (also) also(run, all);
    };
    const bool keeps_file = !arguments.json.empty() && !os::is_stream(arguments.json);
    CheckpointFile file(arguments.json);
    hooks.checkpoint = [&, also = hooks.checkpoint](const Results& results) {
        also(results);
        if (!keeps_file || results.runs.empty()) return;
        try {
            const std::scoped_lock lock(writing);
            if (!hooks.stop.stop_requested()) file.update(results);
        } catch (const std::system_error&) {
            return;  // The runs can go on. If the trouble lasts, the last write reports it.
        }
    };
    Experiment experiment(plan, hooks);
    for (const std::string& source : plan.models) {
        bar.clear();
        const auto model = experiment.load(source, [&] {
            return open_model(source,
                              {.up = plan.inputs.up,
                               .animated = plan.view.pose.names_clip() || plan.flight.sets_clip(),
                               .variant = plan.inputs.variant,
                               .stop = hooks.stop});
        });
        if (model) experiment.run(*model);
        ++models_done;
    }
    return std::move(experiment.results());
}

/// Results are saved as they come, so a file of the last model has to be known before the first.
void protect_files_of(const Plan& plan, const OutputGuard& outputs, const std::stop_token& stop) {
    if (!outputs.replaces_foreign_file()) return;
    for (const std::string& source : plan.models) {
        try {
            load_model(source, {.variant = plan.inputs.variant,
                                .stop = stop,
                                .on_file = [&](auto& file) { outputs.protect(file); }});
        } catch (const std::runtime_error&) {
            throw_if_stopped(stop);  // Any other failure will be recorded in its turn.
        }
    }
}

}  // namespace

void bench_command(const Arguments& arguments, os::Shutdown& shutdown) {
    const OutputGuard outputs =
        guard_outputs(arguments, {arguments.json, arguments.csv, arguments.html});
    const Plan plan = plan_from(arguments, shutdown.token());
    refuse_if(!arguments.instruction_sets.empty() &&
                  std::ranges::none_of(plan.engines(), &EngineType::on_host),
              "--isa needs the cpu engine");
    protect_files_of(plan, outputs, shutdown.token());
    if (!arguments.figures.empty()) prepare_figures_folder(arguments.figures);
    // After a stop, a checkpoint that is under way must not write into the final file.
    std::mutex writing;
    const TimedWork work = [&](const auto& hooks) {
        return run_experiment(plan, arguments, hooks, writing);
    };
    const auto publish_all = [&](const Results& results) {
        const std::scoped_lock lock(writing);
        conclude(results, arguments);
    };
    if (arguments.window) {
        viewer::Settings settings;
        settings.engine = plan.contenders.back().type;
        settings.size = plan.sizes.front();
        settings.benchmark = {work, publish_all};
        return viewer::run_window(settings, shutdown);
    }
    std::counting_semaphore ended(0);
    const std::stop_callback on_stop(shutdown.token(), [&] { ended.release(); });
    BackgroundExperiment experiment(work, {}, [&] { ended.release(); });
    const auto until_saved = shutdown.postpone();
    ended.acquire();
    publish_all(experiment.take_results());
}

}  // namespace twinray
