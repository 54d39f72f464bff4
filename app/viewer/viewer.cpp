#include "app/viewer/viewer.hpp"

#include <fmt/core.h>

#include <stdexcept>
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
      camera([this](std::span<const PickRay> rays) { return pick(rays); }),
      flights(start.path),
      viewports(start, screen, wakeup, notices),
      timed_runs(screen, wakeup) {
    if (request.threads == 0) request.threads = cpu::available_threads();
    switches.presenting = start.present;
    if (start.benchmark) timed_runs.request(*start.benchmark);
    camera.set_spinning(!start.view.places_camera() && !start.view.section &&
                        !start.view.pose.seconds);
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
    if (const auto* layout = std::get_if<LayoutEvent>(&event)) keymap = Keymap(*layout);
    if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        if (list && button->down) list->has_focus = false;
        attempt([&] { tools.handle(*button); });
    }
    if (const auto* motion = std::get_if<MotionEvent>(&event)) tools.handle(*motion);
    if (const auto* wheel = std::get_if<WheelEvent>(&event)) camera.handle(*wheel);
    if (const auto* drop = std::get_if<DropEvent>(&event); drop && !refuse_while_timing()) {
        open(*this, {model_in(drop->path), settings.up});
    }
}

void Viewer::handle_key(const KeyEvent& event) {
    if (!event.down) return camera.release(event.position);
    bool is_taken = true;
    attempt([&] { is_taken = list && !timed_runs.active() && list->handle(*this, event); });
    const Binding* binding = is_taken ? nullptr : keymap.find(event);
    if (binding == nullptr) return;
    if (binding->motion) return camera.hold(event.position, *binding->motion);
    if (!event.repeat || binding->kind == Binding::repeats) perform(*binding);
}

void Viewer::handle_window(WindowEvent event) {
    switch (event) {
        case WindowEvent::hidden: visible_ = false; break;
        case WindowEvent::shown: visible_ = true; break;
        case WindowEvent::focus_lost:
            camera.release_all();
            tools.release();
            break;
        case WindowEvent::closed: switches.quit = true; break;
        case WindowEvent::repaint: break;
    }
}

void Viewer::perform(const Binding& binding) {
    // A click on a held key's button counts as holding the key for this long.
    constexpr double click_seconds = 0.25;
    if (binding.kind != Binding::passive && refuse_while_timing()) return;
    if (binding.kind != Binding::passive && binding.kind != Binding::saves) results.clear();
    attempt([&] {
        binding.motion ? camera.apply(*binding.motion, click_seconds) : binding.action(*this);
    });
}

void Viewer::perform(const Edit& edit) {
    if (!refuse_while_timing()) attempt([&] { edit(*this); });
}

void Viewer::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notices.post(Severity::error, message_of(error));
    }
}

bool Viewer::refuse_while_timing() {
    if (timed_runs.active()) notices.post(Severity::news, "That has to wait for the timed run");
    return timed_runs.active();
}

bool Viewer::update() {
    if (!timed_runs.active() && models.has_changed(now_)) reload(*this);
    take_loaded_model();
    if (list) list->follow(*this);
    saver.update(notices);
    notices.expire(now_);
    if (!timed_runs.active()) return models.shown() && update_viewports();
    viewports.pause();
    const bool fresh = timed_runs.update(!viewports.busy() && !models.busy() && !saver.busy());
    if (settings.benchmark && !timed_runs.active()) switches.quit = true;
    return fresh;
}

void Viewer::update_flight() {
    if (camera.take_steered()) flights.stop_replay();
    if (const std::optional<FrameRequest> replayed = flights.replay(scene(), view(), now_)) {
        camera.set_spinning(false);
        camera.place(replayed->camera);
        camera.place_light(replayed->light);
        const PoseRequest& pose = replayed->pose;
        if (pose.clip != timeline.clip() || pose.seconds != timeline.seconds()) {
            timeline = Timeline(scene().clips, pose.clip, pose.seconds);
        }
        request = *replayed;
    }
    flights.record(scene(), view(), now_);
}

bool Viewer::update_viewports() {
    // This gives up the margin around the model.
    constexpr double presenting_closeness = 0.94;
    camera.set_closeness(switches.presenting ? presenting_closeness : 1);
    // A followed ray's light must stay where it is, as must a replayed one.
    camera.set_carries_light(switches.presenting && !tools.uses(make_ray_tool) &&
                             !flights.replaying());
    camera.fit(visible_profile_, viewports.pane_size(), viewports.gap());
    attempt([this] { update_flight(); });
    attempt([this] { tools.update(); });
    if (!visible_) return viewports.pause(), false;
    if (model_traced_ && !models.busy()) viewports.prepare_others();
    bool fresh = viewports.update(view(), mode.refined(request.look), now_);
    model_traced_ = model_traced_ || fresh;
    attempt([&] { fresh |= tools.refresh(); });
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
    visible_profile_ = profile_of(scene(), view().pose);
    camera.fit(visible_profile_, viewports.pane_size(), viewports.gap());
}

void Viewer::pause_at(double seconds) {
    timeline.seek(seconds);
    camera.set_spinning(false);
}

std::vector<PickHit> Viewer::pick(std::span<const PickRay> rays) {
    std::vector<PickHit> hits;
    if (!can_pick()) return hits;
    for (const std::optional<PickHit>& hit : viewports.cast(rays, view())) {
        if (hit) hits.push_back(*hit);
    }
    return hits;
}

std::optional<PickHit> Viewer::pick_under_pointer() {
    const PickRay ray = camera.ray_under_pointer();
    const std::vector<PickHit> hits = pick({&ray, 1});
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

const OpenModel& Viewer::model() const {
    if (const std::optional<OpenModel>& shown = models.shown()) return *shown;
    throw std::runtime_error("there is no model yet");
}

FrameRequest Viewer::view() const {
    FrameRequest view = request;
    view.mode = mode.moving(request.look);
    view.camera = camera.camera();
    view.light = camera.light();
    view.pose.clip = timeline.clip();
    view.pose.seconds = timeline.seconds();
    view.size = viewports.pane_size();
    view.selected = selection ? selection->parts : nullptr;
    return view;
}

Mode Viewer::shown_mode() const {
    const bool refined = viewports.shows_refined() && !timed_runs.active();
    return refined ? mode.refined(request.look) : mode.moving(request.look);
}

/// The middle of the picture, until the pointer has been in the window.
glm::ivec2 Viewer::magnified_point() const {
    const Size pane = viewports.pane_size();
    return camera.pointer() == glm::dvec2(0) ? glm::ivec2(pane.width, pane.height) / 2
                                             : glm::ivec2(camera.pointer());
}

std::vector<Lens> Viewer::lenses() const {
    if (!switches.magnifier) return {};
    glm::ivec2 centre = magnified_point();
    if (viewports.racing()) centre.x = presenter.size().width / 2;
    return lenses_at(centre, viewports.compared_pictures().size(), presenter.size());
}

Composition Viewer::composition() const {
    const RunRelay* relay = timed_runs.relay();
    if (relay != nullptr && !relay->panes().empty()) return {relay->panes(), overlay};
    Composition shown{viewports.panes(), tools.layers()};
    const std::vector<Pane> pictures = viewports.compared_pictures();
    const std::vector<Lens> over = lenses();
    for (std::size_t i = 0; i < over.size(); ++i)
        shown.panes.push_back(magnified(pictures[i], magnified_point(), over[i]));
    shown.layers.insert(shown.layers.end(), overlay.begin(), overlay.end());
    return shown;
}

bool Viewer::busy() const {
    const bool waiting =
        flights.recording() || flights.replaying() || viewports.building() || tools.waiting();
    return viewports.busy() || models.busy() || saver.busy() || timed_runs.active() ||
           (visible_ && waiting);
}

}  // namespace twinray::viewer
