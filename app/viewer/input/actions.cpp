#include "app/viewer/input/actions.hpp"

#include <fmt/core.h>

#include <bit>

#include "app/output/command_text.hpp"
#include "app/output/png.hpp"
#include "app/output/terminal.hpp"
#include "app/report/report.hpp"
#include "app/viewer/models/browsing.hpp"
#include "core/builtin/builtin.hpp"
#include "cpu/processor.hpp"

namespace twinray::viewer {
namespace {

const OpenModel& shown_model(const Viewer& viewer) {
    if (!viewer.models.shown()) throw std::runtime_error("there is no model yet");
    return *viewer.models.shown();
}

void show_and_save(Viewer& viewer, const Results& results) {
    for (const auto& [run, error] : results.failures) {
        viewer.notices.post(Severity::error,
                            fmt::format("The {} run failed: {}", run.engine, error));
    }
    viewer.results = summarise(results);
    if (results.runs.empty()) return;
    viewer.saver.save(".json", [results] { return encode_results(results); });
    viewer.saver.save(".html", [results] { return report_html({&results, 1}); });
}

}  // namespace

void open(Viewer& viewer, ModelSource source) {
    viewer.models.open(std::move(source), viewer.viewports.engines());
}

/// Steps on from the last model asked for, so that a broken file does not block the way.
void open_neighbour(Viewer& viewer, int step) {
    const auto next = neighbour_of(viewer.models.asked().name, step);
    if (next) return open(viewer, {*next, viewer.settings.up});
    viewer.notices.post(Severity::news, "There is no other model in this folder");
}

void change_fractal_level(Viewer& viewer, int step) {
    const ModelLoader& models = viewer.models;
    const ModelSource& from =
        models.shown() && !models.loading() ? models.shown()->source : models.asked();
    const std::optional<int> level = fractal_level(from.name);
    if (!level) return open(viewer, {fractal_name(default_fractal_level)});
    if (const int next = *level + step; next >= min_fractal_level && next <= max_fractal_level) {
        return open(viewer, {fractal_name(next), from.up, true});
    }
    viewer.notices.post(Severity::news, fmt::format("The fractal's levels are {} to {}",
                                                    min_fractal_level, max_fractal_level));
}

void reload(Viewer& viewer) {
    const ModelSource& source = shown_model(viewer).source;
    open(viewer, {source.name, source.up, true});
}

void switch_up_axis(Viewer& viewer) {
    const OpenModel& shown = shown_model(viewer);
    open(viewer, {shown.source.name, shown.model.up == UpAxis::y ? UpAxis::z : UpAxis::y, true});
}

/// Goes through the powers of two, so that a few presses span any machine.
void change_threads(Viewer& viewer, int step) {
    int& threads = viewer.request.threads;
    const unsigned next = step > 0 ? std::bit_ceil(threads + 1U) : std::bit_floor(threads - 1U);
    const int most = std::max(viewer.settings.request.threads, cpu::available_threads());
    threads = std::clamp(static_cast<int>(next), 1, most);
    if (!viewer.viewports.racing() && !viewer.viewports.engines().current().on_host()) {
        viewer.notices.post(Severity::news, fmt::format("CPU threads: {}", threads));
    }
}

void start_timed_runs(Viewer& viewer) {
    require_writable_folder();
    const OpenModel& shown = shown_model(viewer);
    const FrameRequest view = viewer.view();
    const Plan plan{.engines = viewer.viewports.engines().working(),
                    .modes = {view.mode},
                    .sizes = {viewer.presenter.size()},
                    .threads = {view.threads},
                    .request = view,
                    .models = {shown.source.name},
                    .up = shown.source.up,
                    .environment_file = viewer.settings.environment_file};
    const LoadedModel model{shown.source.name, shown.model.scene, shown.load_seconds};
    const auto work = [plan, model](const ExperimentHooks& hooks) {
        Experiment experiment(plan, hooks);
        experiment.run(model);
        return std::move(experiment.results());
    };
    viewer.timed_runs.request({work, [&](const Results& done) { show_and_save(viewer, done); }});
}

void stop_work(Viewer& viewer) {
    viewer.results.clear();
    viewer.timed_runs.cancel();
    if (viewer.models.cancel()) viewer.notices.post(Severity::news, "Stopped loading");
}

void toggle_recording(Viewer& viewer) {
    if (viewer.flights.recording()) return save_flight(viewer);
    require_writable_folder();
    viewer.flights.start_recording();
}

void toggle_replay(Viewer& viewer) {
    if (viewer.flights.toggle_replay()) return;
    viewer.notices.post(Severity::news,
                        fmt::format("Record a flight first, with {}", keys::record));
}

void save_flight(Viewer& viewer) {
    if (auto flight = viewer.flights.stop_recording()) {
        viewer.saver.save(".path.json", [path = std::move(*flight)] { return encode_path(path); });
    }
}

void save_picture(Viewer& viewer, bool with_overlay) {
    Composition shown = viewer.composition();
    if (shown.panes.empty()) throw std::runtime_error("there is no picture to save yet");
    if (!with_overlay) shown.layers.clear();
    viewer.saver.save(".png",
                      [image = viewer.presenter.capture(shown)] { return encode_png(image); });
}

void print_view(Viewer& viewer) {
    const ModelSource& source = shown_model(viewer).source;
    const std::string options =
        view_as_options(source.name, viewer.view(), source.up, viewer.settings.environment_file);
    viewer.notices.post(Severity::news, options);
    print(options + '\n');
}

}  // namespace twinray::viewer
