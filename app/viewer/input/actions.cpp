#include "app/viewer/input/actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/choices/file_cameras.hpp"
#include "app/flights/path_file.hpp"
#include "app/output/command_text.hpp"
#include "app/output/png.hpp"
#include "app/output/terminal.hpp"
#include "app/report/report.hpp"
#include "app/viewer/input/race_actions.hpp"
#include "app/viewer/lists/file_list.hpp"
#include "app/viewer/lists/part_list.hpp"
#include "app/viewer/models/browsing.hpp"
#include "app/viewer/models/recent_files.hpp"
#include "core/builtin/builtin.hpp"
#include "cpu/processor.hpp"

namespace twinray::viewer {
namespace {

Timeline& timeline_of(Viewer& viewer) {
    if (viewer.timeline.clips() == 0) throw std::runtime_error("this model has no animations");
    return viewer.timeline;
}

FrameRequest& lit_request(Viewer& viewer) {
    if (viewer.view().is_studio()) return viewer.request;
    throw std::runtime_error("that needs the studio or realistic look, in mode 8, 9 or 0");
}

InputChoice inputs_of(const Viewer& viewer) {
    const ModelSource& source = viewer.model().source;
    return {source.up, source.variant, viewer.settings.environment_file};
}

/// Opens the model on show again, and leaves the camera where it is.
void reopen(Viewer& viewer, std::optional<UpAxis> up) {
    const ModelSource& source = viewer.model().source;
    open(viewer, {source.name, up, true, source.variant});
}

/// Returns false if no list of the kind is open.
template <class List>
bool refocus_or_close(Viewer& viewer) {
    viewer.switches.help = false;
    if (dynamic_cast<List*>(viewer.list.get()) == nullptr) return false;
    if (std::exchange(viewer.list->has_focus, true)) viewer.list.reset();
    return true;
}

/// The view without what the tools have done to it, which no timed run can repeat.
FrameRequest timed_request(const Viewer& viewer) {
    FrameRequest view = viewer.view();
    view.camera = {};
    view.section.reset();
    view.surface = SurfaceView::material;
    view.selected = nullptr;
    view.background.reset();
    return view;
}

/// What a timed run takes over from the view.
ViewChoice timed_view(const Viewer& viewer, const Scene& scene) {
    const ViewChoice shown = choice_of(scene, viewer.view());
    ViewChoice timed{.light = shown.light, .pose = {shown.pose.parts}};
    if (viewer.settings.view.pose.names_clip() && shown.pose.names_clip()) {
        timed.pose.animation = shown.pose.animation;
        if (!viewer.timeline.playing()) timed.pose.seconds = shown.pose.seconds;
    }
    return timed;
}

void show_and_save(Viewer& viewer, const Results& results) {
    for (const auto& [run, error] : results.failures) {
        viewer.notices.post(
            Severity::error,
            run.engine.empty() ? error : fmt::format("The {} run failed: {}", run.engine, error));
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

void go_back(Viewer& viewer) {
    // A model that is still loading has not replaced the one on the screen.
    if (viewer.models.shown() && viewer.models.cancel()) return;
    if (viewer.visited.empty())
        return viewer.notices.post(Severity::news, "There is no earlier model");
    open(viewer, viewer.visited.back());
    viewer.visited.pop_back();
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
    reopen(viewer, viewer.model().source.up);
}

void switch_up_axis(Viewer& viewer) {
    reopen(viewer, viewer.model().model.up == UpAxis::y ? UpAxis::z : UpAxis::y);
}

/// Goes through the powers of two, so that a few presses span any machine.
int most_threads(const Viewer& viewer) {
    return std::max(viewer.settings.request.threads, cpu::available_threads());
}

void change_threads(Viewer& viewer, int step) {
    int& threads = viewer.request.threads;
    const unsigned next = step > 0 ? std::bit_ceil(threads + 1U) : std::bit_floor(threads - 1U);

    threads = std::clamp(static_cast<int>(next), 1, most_threads(viewer));
    if (!viewer.viewports.racing() && !viewer.viewports.engines().current().on_host()) {
        viewer.notices.post(Severity::news, fmt::format("CPU threads: {}", threads));
    }
}

void change_exposure(Viewer& viewer, int step) {
    constexpr float stops = 0.5F;
    float& exposure = lit_request(viewer).exposure;
    exposure = std::clamp(exposure + static_cast<float>(step) * stops, -max_exposure, max_exposure);
}

void turn_panorama(Viewer& viewer, int step) {
    constexpr float degrees = 5;
    FrameRequest& request = lit_request(viewer);
    if (!request.environment) throw std::runtime_error("there is no panorama; --env opens one");
    request.environment_turn =
        std::remainder(request.environment_turn + static_cast<float>(step) * degrees, 360.0F);
}

void view_from(Viewer& viewer, glm::dvec3 side) {
    viewer.measure_visible();
    viewer.camera.view_from(side);
}

void set_field_of_view(Viewer& viewer, double degrees) {
    Camera lens = viewer.camera.camera();
    lens.field_of_view = std::clamp(degrees, least_field_of_view, most_field_of_view);
    viewer.camera.set_lens(lens);
}

void change_field_of_view(Viewer& viewer, int step) {
    constexpr double degrees = 5;
    set_field_of_view(
        viewer, degrees * (std::round(viewer.camera.camera().field_of_view / degrees) + step));
}

void toggle_orthographic(Viewer& viewer) {
    Camera lens = viewer.camera.camera();
    lens.orthographic = !lens.orthographic;
    viewer.camera.set_lens(lens);
}

void next_file_camera(Viewer& viewer) {
    const Scene& scene = viewer.scene();
    const std::size_t count = scene.cameras.size();
    if (count == 0) throw std::runtime_error("this model has no cameras");
    const std::size_t index = viewer.next_camera++ % count;
    viewer.camera.place(file_camera(scene, index, viewer.view().pose));
    viewer.camera.set_spinning(false);
    viewer.flights.stop_replay();
    viewer.notices.post(Severity::news, fmt::format("Camera {} of {}: {}", index + 1, count,
                                                    scene.cameras[index].name));
}

void change_surface(Viewer& viewer, int step) {
    constexpr int count = surface_view_names.size();
    SurfaceView& surface = viewer.request.surface;
    surface = static_cast<SurfaceView>((static_cast<int>(surface) + count + step) % count);
}

void list_parts(Viewer& viewer) {
    if (!refocus_or_close<PartList>(viewer)) viewer.list = std::make_unique<PartList>(viewer);
}

void list_files(Viewer& viewer) {
    if (refocus_or_close<FileList>(viewer)) return;
    const std::filesystem::path folder =
        std::filesystem::absolute(viewer.models.asked().name).parent_path();
    viewer.list = std::make_unique<FileList>(folder.lexically_normal(),
                                             recent_files(viewer.settings.recent_list));
}

void dismiss(Viewer& viewer) {
    Switches& switches = viewer.switches;
    if (std::exchange(switches.help, false) || std::exchange(switches.panel, false)) return;
    if (std::exchange(viewer.list, nullptr) || viewer.tools.put_away()) return;
    switches.quit = !std::exchange(viewer.selection, std::nullopt);
}

void toggle_playing(Viewer& viewer) {
    Timeline& timeline = timeline_of(viewer);
    timeline.playing() ? viewer.pause_at(timeline.seconds()) : timeline.play();
}

void scrub(Viewer& viewer, int step) {
    constexpr double steps_in_clip = 100;
    const Timeline& timeline = timeline_of(viewer);
    viewer.pause_at(timeline.seconds() + step * timeline.clip_seconds() / steps_in_clip);
}

void change_clip(Viewer& viewer, int step) {
    timeline_of(viewer).change_clip(step);
}

void start_timed_runs(Viewer& viewer) {
    require_writable_folder();
    const OpenModel& shown = viewer.model();
    const FrameRequest view = timed_request(viewer);
    const Plan plan{.contenders = timed_contenders(viewer),
                    .modes = {view.mode},
                    .sizes = {viewer.presenter.size()},

                    .request = view,
                    .view = timed_view(viewer, *shown.model.scene),
                    .models = {shown.source.name},
                    .inputs = inputs_of(viewer)};
    const LoadedModel model{shown.source.name, shown.model.scene, shown.load_seconds};
    const auto work = [plan, model,
                       load = viewer.settings.load_model](const ExperimentHooks& hooks) {
        Experiment experiment(plan, hooks);
        // Opened again as a still scene, the saved pose has the single BVH that it has in `bench`.
        const bool reopens = model.scene->animated && !plan.view.pose.names_clip();
        const auto timed =
            reopens ? experiment.load(model.source,
                                      [&] {
                                          return load(model.source, {.up = plan.inputs.up,
                                                                     .variant = plan.inputs.variant,
                                                                     .stop = hooks.stop});
                                      })
                    : model;
        if (timed) experiment.run(*timed);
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
    const auto& [source, model, seconds] = viewer.model();
    const std::string options =
        view_as_options(source.name, *model.scene, viewer.view(), viewer.mode, inputs_of(viewer));
    viewer.notices.post(Severity::news, options);
    print(options + '\n');
}

}  // namespace twinray::viewer
