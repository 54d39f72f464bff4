#include "app/viewer/event_loop.hpp"

#include <algorithm>

#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

// The overlay is laid out seldom, so that it costs a fast frame nothing.
constexpr Seconds overlay_after_input{1.0 / 60};
constexpr Seconds overlay_with_picture{0.1};
constexpr Seconds overlay_alone{0.2};

/// The loop keeps turning for this long after anything has happened, to see what follows from it.
constexpr Seconds afterglow{0.1};

/// A window that only the host draws to does without OpenGL.
bool needs_opengl(const Settings& settings) {
    if (settings.benchmark) return !settings.engine->on_host();
    return !std::ranges::all_of(EngineSelector(nullptr, settings.engines).working(),
                                &EngineType::on_host);
}

}  // namespace

EventLoop::EventLoop(const Settings& settings, const std::stop_token& stop)
    : models_(settings),
      window_(settings.size, needs_opengl(settings), stop),
      viewer_(settings, models_, window_.presenter(), wakeup_) {
    window_.on_display_lost([this] { leave_without_display(); });
    for (const EngineType& type : settings.engines) {
        if (needs_opengl(settings) && type.use_display_device()) models_.restart();
    }
}

void EventLoop::run() {
    try {
        for (step(); !viewer_.switches.quit; step()) sleep();
    } catch (const std::exception&) {
        viewer_.finish();
        throw;
    }
    window_.hide();
    viewer_.finish();
}

void EventLoop::leave_without_display() {
    tell("the display has gone away");
    try {
        viewer_.finish();
    } catch (const Cancelled&) {
        tell("the runs that finished are saved");
    } catch (const std::exception& error) {
        tell(message_of(error));
    }
    std::_Exit(1);
}

bool EventLoop::step() {
    const Time now = last_step_ = Clock::now();
    viewer_.advance(now);
    for (const Event& event : window_.poll()) route(event, now);
    if (viewer_.switches.quit) return false;

    const bool new_picture = viewer_.update();
    if (new_picture) last_picture_ = now;
    if (viewer_.presenting()) {
        if (overlay_due(new_picture, now)) update_overlay(now);
        if (new_picture || repaint_) window_.presenter().present(viewer_.composition());
        repaint_ = false;
    }
    update_window();
    return new_picture;
}

void EventLoop::update_window() {
    window_.set_title(title_of(viewer_));
    window_.set_full_screen(viewer_.switches.full_screen);
    window_.presenter().set_vsync(viewer_.switches.vsync);
    const RunRelay* relay = viewer_.timed_runs.relay();
    if (!viewer_.settings.benchmark || relay == nullptr || !relay->configuration()) return;
    const Size size = relay->configuration()->size;
    if (std::exchange(benchmark_size_, size) != size) window_.resize(size);
}

void EventLoop::sleep() {
    if (awake(last_step_)) {
        wakeup_.wait();
    } else if (!viewer_.notices.shown().empty()) {
        Window::wait(overlay_alone);
    } else {
        while (!Window::wait(FileWatcher::interval) && !models_.has_changed(Clock::now())) continue;
    }
}

void EventLoop::route(const Event& event, Time now) {
    last_event_ = now;
    if (std::holds_alternative<WindowEvent>(event) || viewer_.switches.magnifier) repaint_ = true;
    overlay_.handle(event);
    const auto* button = std::get_if<ButtonEvent>(&event);
    const bool wheel = std::holds_alternative<WheelEvent>(event);
    // The overlay has to see each press and release, however quick, and say whose it is.
    if (button != nullptr) update_overlay(now);
    if (overlay_.has_mouse() && (wheel || (button != nullptr && button->down))) return;
    viewer_.handle(event);
}

bool EventLoop::overlay_due(bool new_picture, Time now) const {
    const Seconds age = now - last_overlay_;
    if (repaint_ || !awake(now)) return true;
    // Annotations have to keep up with the picture that they lie on.
    if (last_event_ >= last_overlay_ || (overlay_.annotates() && last_picture_ >= last_overlay_))
        return age >= overlay_after_input;
    return age >= (new_picture ? overlay_with_picture : overlay_alone);
}

void EventLoop::update_overlay(Time now) {
    last_overlay_ = now;
    if (overlay_.update(overlay_state_of(viewer_), window_.presenter().size())) {
        viewer_.overlay = overlay_.layers();
        repaint_ = true;
    }
    for (const Binding* clicked : overlay_.take_clicked()) viewer_.perform(*clicked);
    if (const auto seconds = overlay_.take_scrubbed()) viewer_.pause_at(*seconds);
    for (const Edit& edit : overlay_.take_edits()) viewer_.perform(edit);
}

bool EventLoop::awake(Time now) const {
    return viewer_.busy() || now - std::max(last_event_, last_picture_) < afterglow;
}

void run_window(const Settings& settings, os::Shutdown& shutdown) {
    EventLoop loop(settings, shutdown.token());
    try {
        const auto until_saved = shutdown.postpone();
        loop.run();
        throw_if_stopped(shutdown.token());
    } catch (const Cancelled&) {
        shutdown.finish(os::stopped_status);
        throw;
    }
    shutdown.finish(0);
}

}  // namespace twinray::viewer
