#pragma once

#include "app/settings.hpp"
#include "app/viewer/backends.hpp"
#include "app/viewer/overlay/overlay.hpp"
#include "app/viewer/session/session.hpp"
#include "app/viewer/window/window.hpp"

namespace twinray::viewer {

/// Joins the session to the window and the overlay.
class EventLoop {
public:
    /// The first model loads while CUDA starts and the window opens.
    EventLoop(const ViewerSettings& settings, const Backends& backends);

    /// Goes on until the user leaves.
    void run();
    /// One turn: input, then finished frames, then the screen. Returns whether a picture was new.
    bool step();
    /// Waits until another turn may have something to do.
    void sleep();

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Window& window() { return window_; }

private:
    void route(const Event& event, Time now);
    [[nodiscard]] bool overlay_due(bool new_picture, Time now) const;
    void update_overlay(Time now);
    [[nodiscard]] bool awake(Time now) const;

    Stage stage_;
    Window window_;
    Wakeup wakeup_;
    Session session_;
    Overlay overlay_;
    Time last_step_;
    Time last_event_;
    Time last_picture_;
    Time last_overlay_;
    bool repaint_ = true;
};

}  // namespace twinray::viewer
