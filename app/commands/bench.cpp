#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/deadline.hpp"
#include "app/errors.hpp"
#include "app/guarded.hpp"
#include "app/output/files.hpp"
#include "app/output/terminal.hpp"
#include "app/report/report.hpp"
#include "app/timing/experiment.hpp"
#include "app/timing/resources.hpp"
#include "app/timing/summary.hpp"
#include "app/viewer/viewer.hpp"
#include "core/cancel.hpp"
#include "cpu/processor.hpp"

namespace twinray {
namespace {

/// About 50 thousand, 350 thousand and 1 million triangles.
constexpr std::array default_models{"chess", "fractal:6", "fractal:7"};

/// The CPU comes first, so that it is the baseline.
std::vector<EngineKind> engines_from(const Arguments& arguments) {
    if (arguments.engines.empty()) return working_engines();
    std::set<EngineKind> kinds;
    for (const auto asked : arguments.engines) kinds.insert(choose_engine(asked));
    return {kinds.begin(), kinds.end()};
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
    const Deadline deadline(stop);
    return {
        .engines = engines_from(arguments),
        .modes = arguments.modes.empty() ? std::vector{Mode::plain, Mode::mlaa} : arguments.modes,
        .sizes = arguments.sizes.empty() ? std::vector{standard_size} : arguments.sizes,
        .threads = threads_from(arguments),
        .repeats = arguments.repeats,
        .request = request_from(arguments, Look::classic, stop),
        .flight = flight_from(arguments),
        .models = models_from(arguments),
        .up = arguments.up,
        .environment_file = arguments.environment};
}

/// A model that does not load becomes a failure in the results.
std::optional<LoadedModel> load_timed(const std::string& source, const Arguments& arguments,
                                      const std::stop_token& stop, Experiment& experiment) {
    try {
        const MemoryMeter meter;
        const Stopwatch watch;
        const Model model = open_model(source, arguments, stop);
        return LoadedModel{source, model.scene, watch.seconds(), meter.peak_growth()};
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        experiment.skip(source, message_of(error));
        return std::nullopt;
    }
}

/// Keeps the result file up to date after each run, so that even a power cut loses only one.
void checkpoint(const Results& results, const std::filesystem::path& file) {
    if (file.empty() || results.runs.empty() || is_stream(file)) return;
    try {
        write_file(file, encode_results(results));
    } catch (const std::system_error&) {
        return;  // The runs can go on. If the trouble lasts, the last write reports it.
    }
}

/// Writes every output that it can, and returns what went wrong with the others.
std::vector<std::string> publish(const Results& results, const Arguments& arguments) {
    std::vector<std::string> problems;
    const auto attempt = [&](const std::filesystem::path& file, auto encode) {
        try {
            if (!file.empty()) write_file(file, encode());
        } catch (const std::system_error& error) {
            problems.emplace_back(error.what());
        }
    };
    attempt(arguments.json, [&] { return encode_results(results); });
    attempt(arguments.csv, [&] { return report_csv({&results, 1}); });
    attempt(arguments.html, [&] { return report_html({&results, 1}); });
    const bool all_saved = problems.empty();

    const std::set outputs{arguments.json, arguments.csv, arguments.html};
    if (outputs.contains(standard_output)) {
        std::fputs(report_text({&results, 1}).c_str(), stderr);
    } else {
        attempt(standard_output, [&] { return report_text({&results, 1}); });
    }

    // A run in the window is always saved, as it is by the viewer's key.
    const bool unnamed = arguments.window && outputs == std::set{std::filesystem::path()};
    if (all_saved && !unnamed) return problems;
    try {
        const std::filesystem::path folder =
            all_saved ? "" : std::filesystem::temp_directory_path();
        tell("results saved as " +
             write_new_file(".json", encode_results(results), folder).string());
    } catch (const std::system_error& error) {
        problems.emplace_back(error.what());
    }
    return problems;
}

/// Publishes the runs that finished, and returns everything that went wrong.
std::vector<std::string> conclude(const Results& results, const Arguments& arguments) {
    // With nothing to show, the files of an earlier sitting stay as they are.
    std::vector<std::string> problems;
    if (!results.runs.empty()) problems = publish(results, arguments);
    for (const Failure& failure : results.failures) problems.push_back(failure_text(failure));
    return problems;
}

Results run_experiment(const Plan& plan, const Arguments& arguments, RunDisplay* window,
                       const std::stop_token& stop) {
    Guarded<Results> so_far;
    const Deadline deadline(stop, [&] {
        for (const std::string& problem : conclude(so_far.get(), arguments)) tell(problem);
        return report_stop();
    });
    ProgressBar bar;
    std::size_t models_done = 0;
    const auto progress = [&](const Configuration& run, double done) {
        bar.show(
            (static_cast<double>(models_done) + done) / static_cast<double>(plan.models.size()),
            run_name(run));
    };
    const auto keep = [&](const Results& results) {
        so_far.set(results);
        checkpoint(results, arguments.json);
    };
    Experiment experiment(plan, {window, progress, keep, stop});
    try {
        for (const std::string& source : plan.models) {
            bar.clear();
            const auto model = load_timed(source, arguments, stop, experiment);
            if (model) experiment.run(*model);
            ++models_done;
        }
    } catch (const Cancelled&) {
        experiment.results().interrupted = true;
    }
    return std::move(experiment.results());
}

}  // namespace

void bench_command(const Arguments& arguments, const std::stop_token& stop) {
    check_outputs(arguments, {arguments.json, arguments.csv, arguments.html});
    const Plan plan = plan_from(arguments, stop);
    Results results;
    if (arguments.window) {
        run_in_window(plan.sizes.front(), plan.engines.back() == EngineKind::cuda, stop,
                      [&](RunDisplay& window, const std::stop_token& closed) {
                          results = run_experiment(plan, arguments, &window, closed);
                      });
    } else {
        results = run_experiment(plan, arguments, nullptr, stop);
    }

    const std::vector<std::string> problems = conclude(results, arguments);
    if (problems.empty() && !results.interrupted) return;

    const std::size_t told_here = problems.size() - (results.interrupted ? 0 : 1);
    for (std::size_t i = 0; i < told_here; ++i) tell(problems[i]);
    if (results.interrupted) throw Cancelled();
    throw std::runtime_error(problems.back());
}

}  // namespace twinray
