#include "app/viewer/event_loop.hpp"

#include <algorithm>

namespace twinray::viewer {
namespace {

// The overlay is laid out seldom, so that it costs a fast frame nothing.
constexpr Seconds overlay_after_input{1.0 / 60};
constexpr Seconds overlay_with_picture{0.1};
constexpr Seconds overlay_alone{0.2};

/// The loop keeps turning for this long after anything has happened, to see what follows from it.
constexpr Seconds afterglow{0.1};

}  // namespace

EventLoop::EventLoop(const ViewerSettings& settings, const Backends& backends)
    : stage_(backends, {settings.model, settings.up}, settings.engine),
      window_(settings.size, backends.cuda_status().usable() ? backends.share_buffer : nullptr,
              settings.stop),
      session_(settings, stage_, window_.presenter(), wakeup_) {}

void EventLoop::run() {
    try {
        for (step(); !session_.is_on(Action::quit); step()) sleep();
    } catch (const std::exception&) {
        session_.finish();
        throw;
    }
    window_.hide();
    session_.finish();
}

bool EventLoop::step() {
    const Time now = last_step_ = Clock::now();
    session_.advance(now);
    for (const Event& event : window_.poll()) route(event, now);
    if (session_.is_on(Action::quit)) return false;

    const bool new_picture = session_.update();
    if (new_picture) last_picture_ = now;
    if (session_.presenting()) {
        if (overlay_due(new_picture, now)) update_overlay(now);
        if (new_picture || repaint_) window_.presenter().present(session_.composition());
        repaint_ = false;
    }
    window_.set_title(session_.title());
    window_.set_full_screen(session_.is_on(Action::toggle_full_screen));
    return new_picture;
}

void EventLoop::sleep() {
    if (awake(last_step_)) {
        wakeup_.wait();
    } else {
        Window::wait(session_.has_notices() ? overlay_alone : Seconds(3600));
    }
}

void EventLoop::route(const Event& event, Time now) {
    last_event_ = now;
    if (std::holds_alternative<WindowEvent>(event)) repaint_ = true;
    overlay_.handle(event);
    const auto* button = std::get_if<ButtonEvent>(&event);
    const bool wheel = std::holds_alternative<WheelEvent>(event);
    // The overlay has to see each press and release, however quick, and say whose it is.
    if (button != nullptr) update_overlay(now);
    if (overlay_.has_mouse() && (wheel || (button != nullptr && button->down))) return;
    session_.handle(event);
}

bool EventLoop::overlay_due(bool new_picture, Time now) const {
    const Seconds age = now - last_overlay_;
    if (repaint_ || !awake(now)) return true;
    if (last_event_ >= last_overlay_) return age >= overlay_after_input;
    return age >= (new_picture ? overlay_with_picture : overlay_alone);
}

void EventLoop::update_overlay(Time now) {
    last_overlay_ = now;
    if (overlay_.update(session_.readout(), window_.presenter().size())) {
        session_.set_layers(overlay_.layers());
        repaint_ = true;
    }
    for (const Command command : overlay_.take_commands()) session_.perform(command);
}

bool EventLoop::awake(Time now) const {
    return session_.busy() || now - std::max(last_event_, last_picture_) < afterglow;
}

}  // namespace twinray::viewer
