#include "app/viewer/viewer.hpp"

#include <fmt/core.h>

#include "app/choices/file_cameras.hpp"
#include "app/support/errors.hpp"
#include "app/viewer/input/actions.hpp"
#include "app/viewer/models/browsing.hpp"
#include "core/scene/pose.hpp"
#include "cpu/processor.hpp"

namespace twinray::viewer {

Viewer::Viewer(const Settings& start, ModelLoader& loader, Presenter& screen, Wakeup& wakeup)
    : settings(start),
      models(loader),
      presenter(screen),
      request(start.request),
      mode(start.mode),
      camera([this](std::span<const PickRay> rays) {
          return timed_runs.active() ? std::vector<PickHit>() : viewports.pick(rays, view());
      }),
      flights(start.path),
      viewports(start, screen, wakeup, notices),
      timed_runs(screen, wakeup) {
    if (request.threads == 0) request.threads = cpu::available_threads();
    if (start.benchmark) timed_runs.request(*start.benchmark);
    camera.set_spinning(!start.view.eye && !start.view.pose.seconds);
}

void Viewer::advance(Time now) {
    const Seconds elapsed = now - std::exchange(now_, now);
    if (!model_traced_ || timed_runs.active()) return;
    camera.advance(elapsed.count());
    timeline.advance(elapsed.count());
}

void Viewer::handle(const Event& event) {
    if (const auto* key = std::get_if<KeyEvent>(&event)) handle_key(*key);
    if (const auto* window = std::get_if<WindowEvent>(&event)) handle_window(*window);
    if (const auto* button = std::get_if<ButtonEvent>(&event)) camera.handle(*button);
    if (const auto* motion = std::get_if<MotionEvent>(&event)) camera.handle(*motion);
    if (const auto* wheel = std::get_if<WheelEvent>(&event)) camera.handle(*wheel);
    if (const auto* drop = std::get_if<DropEvent>(&event); drop && !refuse_while_timing()) {
        open(*this, {model_in(drop->path), settings.up});
    }
}

void Viewer::handle_key(const KeyEvent& event) {
    if (!event.down) return camera.release(event.position);
    const Binding* binding = find_binding(event);
    if (binding == nullptr) return;
    if (binding->motion) return camera.hold(event.position, *binding->motion);
    if (!event.repeat || binding->kind == Binding::repeats) perform(*binding);
}

void Viewer::handle_window(WindowEvent event) {
    switch (event) {
        case WindowEvent::hidden: visible_ = false; break;
        case WindowEvent::shown: visible_ = true; break;
        case WindowEvent::focus_lost: camera.release_all(); break;
        case WindowEvent::closed: switches.quit = true; break;
        case WindowEvent::repaint: break;
    }
}

void Viewer::perform(const Binding& binding) {
    // A click on a held key's button counts as holding the key for this long.
    constexpr double click_seconds = 0.25;
    if (binding.kind != Binding::passive && refuse_while_timing()) return;
    if (binding.kind != Binding::passive && binding.kind != Binding::saves) results.clear();
    try {
        binding.motion ? camera.apply(*binding.motion, click_seconds) : binding.action(*this);
    } catch (const std::exception& error) {
        notices.post(Severity::error, message_of(error));
    }
}

bool Viewer::refuse_while_timing() {
    if (timed_runs.active()) notices.post(Severity::news, "That has to wait for the timed run");
    return timed_runs.active();
}

bool Viewer::update() {
    take_loaded_model();
    saver.update(notices);
    notices.expire(now_);
    if (!timed_runs.active()) return models.shown() && update_viewports();
    viewports.pause();
    const bool fresh = timed_runs.update(!viewports.busy() && !models.busy() && !saver.busy());
    if (settings.benchmark && !timed_runs.active()) switches.quit = true;
    return fresh;
}

void Viewer::take_loaded_model() {
    const auto& shown = models.shown();
    const std::shared_ptr<const Scene> scene_before = shown ? shown->model.scene : nullptr;
    const std::string name_before = shown ? shown->source.name : "";
    std::optional<FirstEngine> first;
    try {
        first = models.update();
    } catch (const std::exception& error) {
        if (models.on_first_load()) throw;
        notices.post(Severity::error, message_of(error));
    }
    if (!first) return;
    const auto& [source, model, seconds] = *shown;
    notices.withdraw_problems();
    notices.post_warnings(model.warnings);
    viewports.show(model.scene, *first);
    model_traced_ = false;
    if (scene_before && source.keeps_view && source.name == name_before) {
        carry_over_pose(*model.scene, choice_of(*scene_before, view().pose));
    } else {
        start_pose(*model.scene, models.on_first_load() ? settings.view.pose : PoseChoice());
    }
    measure_visible();
    if (!scene_before) {
        start_view(model);
        notices.post(Severity::news, fmt::format("Press {} for help", keys::help));
    } else if (!source.keeps_view) {
        reset_view();
    }
}

void Viewer::start_pose(const Scene& scene, const PoseChoice& choice) {
    const PoseRequest pose = choice.playing_pose_in(scene);
    request.pose.hidden = pose.hidden;
    timeline = Timeline(scene.clips, pose.clip, pose.seconds);
    if (pose.clip >= 0 && !choice.seconds) timeline.play();
}

/// The file may have changed, so parts and clips are found again by name.
void Viewer::carry_over_pose(const Scene& scene, const PoseChoice& before) {
    const bool was_playing = timeline.playing();
    try {
        start_pose(scene, before);
        if (was_playing) timeline.play();
    } catch (const std::runtime_error& error) {
        notices.post(Severity::warning, error.what());
        start_pose(scene, {});
    }
}

void Viewer::start_view(const Model& model) {
    const Scene& scene = *model.scene;
    const ViewChoice choice = models.on_first_load() ? settings.view : ViewChoice();
    if (const auto light = choice.light_in(scene)) camera.place_light(*light);
    if (const std::optional<Camera> given = choice.camera_in(scene)) return camera.place(*given);
    camera.face_model(settings.distance);
    if (!settings.distance) enter_model();
}

/// Takes the model's view from inside, if it has one, and stays there.
void Viewer::enter_model() {
    const auto inside = models.shown() ? opening_view(models.shown()->model) : std::nullopt;
    if (!inside) return;
    camera.place(*inside);
    camera.set_spinning(false);
}

void Viewer::reset_view() {
    measure_visible();
    camera.reset();
    enter_model();
}

bool Viewer::update_viewports() {
    camera.fit(visible_profile_, viewports.pane_size());
    flights.update(camera, now_);
    if (!visible_) return viewports.pause(), false;
    if (model_traced_ && !models.busy()) viewports.prepare_others();
    const bool fresh = viewports.update(view(), mode.refined(request.look), now_);
    model_traced_ = model_traced_ || fresh;
    return fresh;
}

void Viewer::finish() {
    viewports.pause();
    models.cancel();
    save_flight(*this);
    timed_runs.finish();
    saver.update(notices, true);
}

void Viewer::measure_visible() {
    if (!models.shown()) return;
    visible_profile_ = profile_of(*models.shown()->model.scene, view().pose);
    camera.fit(visible_profile_, viewports.pane_size());
}

void Viewer::pause_at(double seconds) {
    timeline.seek(seconds);
    camera.set_spinning(false);
}

FrameRequest Viewer::view() const {
    FrameRequest view = request;
    view.mode = mode.moving(request.look);
    view.camera = camera.camera();
    view.light = camera.light();
    view.pose.clip = timeline.clip();
    view.pose.seconds = timeline.seconds();
    view.size = viewports.pane_size();
    return view;
}

Mode Viewer::shown_mode() const {
    const bool refined = viewports.shows_refined() && !timed_runs.active();
    return refined ? mode.refined(request.look) : mode.moving(request.look);
}

Composition Viewer::composition() const {
    const RunRelay* relay = timed_runs.relay();
    std::vector<Pane> panes = relay != nullptr ? relay->panes() : std::vector<Pane>{};
    return {panes.empty() ? viewports.panes() : std::move(panes), overlay};
}

bool Viewer::busy() const {
    const bool waiting = flights.recording() || flights.replaying() || viewports.building();
    return viewports.busy() || models.busy() || saver.busy() || timed_runs.active() ||
           (visible_ && waiting);
}

}  // namespace twinray::viewer
