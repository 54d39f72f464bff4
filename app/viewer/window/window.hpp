#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/support/clock.hpp"
#include "app/viewer/input/events.hpp"
#include "app/viewer/rendering/presenter.hpp"
#include "app/viewer/window/sdl.hpp"

namespace twinray::viewer {

/// SDL's video system. Throws where there is no display.
class Video {
public:
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
};

/// The window, its presenter and its events.
class Window {
public:
    /// With no size it suits the display. It uses OpenGL if that is asked for and works.
    /// `stop` arrives as the event of closing the window.
    Window(std::optional<Size> size, bool with_opengl, const std::stop_token& stop);

    [[nodiscard]] Presenter& presenter() const { return *presenter_; }

    /// `leave` must not return: once the X server has gone, no call to SDL is safe.
    void on_display_lost(std::function<void()> leave);

    /// Each of these costs nothing if it changes nothing.
    void set_title(const std::string& title);
    void set_full_screen(bool on);

    void resize(Size size);
    void hide();

    /// Sleeps until an event is ready or the time is up. Returns whether one is.
    static bool wait(Seconds limit);
    /// The events since the last call, with positions in pixels.
    std::vector<Event> poll();

private:
    Video video_;
    std::stop_callback<void (*)()> on_stop_;
    SdlWindow window_;
    std::unique_ptr<Presenter> presenter_;
    std::function<void()> leave_;
    std::string title_;
    bool has_told_layout_ = false;
    /// Set while the window fills the screen.
    std::optional<Size> windowed_size_;
};

}  // namespace twinray::viewer
