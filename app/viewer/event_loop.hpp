#pragma once

#include "app/viewer/overlay/overlay.hpp"
#include "app/viewer/viewer.hpp"
#include "app/viewer/window/window.hpp"
#include "os/shutdown.hpp"

namespace twinray::viewer {

/// Joins the viewer to the window and the overlay.
class EventLoop {
public:
    /// The first model loads while the drivers start and the window opens. `stop` closes it.
    explicit EventLoop(const Settings& settings, const std::stop_token& stop = {});

    /// Goes on until the user leaves, and saves what would be lost.
    void run();

    /// One turn: input, then finished frames, then the screen. Returns whether a picture was new.
    bool step();

    /// Waits until another turn may have something to do.
    void sleep();

    [[nodiscard]] Viewer& viewer() { return viewer_; }
    [[nodiscard]] Window& window() { return window_; }

private:
    void route(const Event& event, Time now);
    [[nodiscard]] bool overlay_due(bool new_picture, Time now) const;
    void update_overlay(Time now);
    void update_window();
    [[nodiscard]] bool awake(Time now) const;
    [[noreturn]] void leave_without_display();

    ModelLoader models_;
    Window window_;
    Wakeup wakeup_;
    Viewer viewer_;
    Overlay overlay_;

    Time last_step_;
    Time last_event_;
    Time last_picture_;
    Time last_overlay_;
    bool repaint_ = true;
    std::optional<Size> benchmark_size_;
};

/// Opens the window and returns when the user leaves it. Throws if there is no display or if the
/// first model cannot be opened, and `Cancelled` after Ctrl+C. It is the program's last act.
void run_window(const Settings& settings, os::Shutdown& shutdown);

}  // namespace twinray::viewer
