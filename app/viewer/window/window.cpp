#include "app/viewer/window/window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "app/output/terminal.hpp"
#include "app/viewer/window/presenters.hpp"

// Last, because Xlib defines many common words as macros.
#include <SDL_syswm.h>

namespace twinray::viewer {
namespace {

/// 16:9, over two thirds of the display.
Size size_for_display() {
    SDL_Rect display{0, 0, 1920, 1080};
    SDL_GetDisplayBounds(0, &display);
    const int unit = std::min(display.w / 16, display.h / 9) * 2 / 3;
    return {16 * unit, 9 * unit};
}

SdlWindow make_window(Size size, Uint32 flags) {
    SdlWindow window(SDL_CreateWindow("Twinray", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.width, size.height,
                                      flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!window) throw SdlError("cannot open a window");
    return window;
}

Size size_in_points(SDL_Window* window) {
    Size size;
    SDL_GetWindowSize(window, &size.width, &size.height);
    return size;
}

void post_quit() {
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
}

}  // namespace

Video::Video() {
    SDL_SetHint(SDL_HINT_APP_NAME, "Twinray");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    // With no display SDL quietly picks a driver that shows nothing.
    const bool invisible = driver == "offscreen" || driver == "dummy";
    const char* asked = SDL_getenv("SDL_VIDEODRIVER");
    if (!started || (invisible && (asked == nullptr || *asked == '\0'))) {
        SDL_Quit();
        throw std::runtime_error(
            "there is no display to open a window on; `twinray render` and `twinray bench` need "
            "none");
    }
    // Left to itself, SDL draws window surfaces through OpenGL. Only Wayland needs that.
    if (driver == "x11" || invisible) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Video::~Video() {
    SDL_Quit();
}

Window::Window(std::optional<Size> size, bool with_opengl, const std::stop_token& stop)
    : on_stop_(stop, post_quit) {
    const Size wanted = size ? *size : size_for_display();
    if (with_opengl) {
        try {
            request_gl_attributes();
            window_ = make_window(wanted, SDL_WINDOW_OPENGL);
            presenter_ = make_gl_presenter(window_.get());
            return;
        } catch (const std::runtime_error& error) {
            tell(fmt::format("going on without OpenGL ({})", error.what()));
            // One window cannot use both OpenGL and a surface.
            window_.reset();
        }
    }
    window_ = make_window(wanted, 0);
    presenter_ = make_surface_presenter(window_.get());
}

void Window::on_display_lost(std::function<void()> leave) {
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    // Under Wayland, SDL reports a lost display as a request to quit.
    if (!SDL_GetWindowWMInfo(window_.get(), &system) || system.subsystem != SDL_SYSWM_X11) return;
    leave_ = std::move(leave);
    XSetIOErrorHandler([](Display*) { return 0; });  // The default one exits at once.
    XSetIOErrorExitHandler(
        system.info.x11.display,
        [](Display*, void* window) { static_cast<Window*>(window)->leave_(); }, this);
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::set_full_screen(bool on) {
    if (windowed_size_.has_value() == on) return;
    const Size before = size_in_points(window_.get());
    SDL_SetWindowFullscreen(window_.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    // With no window manager, SDL is never told that the window is small again.
    if (!on && size_in_points(window_.get()) == before) resize(*windowed_size_);
    windowed_size_ = on ? std::optional(before) : std::nullopt;
}

void Window::resize(Size size) {
    SDL_SetWindowSize(window_.get(), size.width, size.height);
}

void Window::hide() {
    SDL_HideWindow(window_.get());
}

bool Window::wait(Seconds limit) {
    return SDL_WaitEventTimeout(nullptr, static_cast<int>(limit.count() * 1000)) != 0;
}

std::vector<Event> Window::poll() {
    const int width = size_in_points(window_.get()).width;
    const float pixels_per_point =
        static_cast<float>(presenter_->size().width) / static_cast<float>(width);
    std::vector<Event> events;
    if (!std::exchange(has_told_layout_, true)) events.emplace_back(keyboard_layout());
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        // What a key types follows it as an event of its own.
        auto* key = events.empty() ? nullptr : std::get_if<KeyEvent>(&events.back());
        if (event.type == SDL_TEXTINPUT && key != nullptr && key->down && key->typed.empty()) {
            key->typed = event.text.text;
        } else if (auto translated = translate(event, pixels_per_point)) {
            events.push_back(std::move(*translated));
        }
    }
    return events;
}

}  // namespace twinray::viewer
