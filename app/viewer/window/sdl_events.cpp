
#include <string>
#include <string_view>

#include "app/viewer/window/sdl.hpp"

namespace twinray::viewer {
namespace {

/// "Keypad 9" is 9, and "Left Shift" is Shift.
std::string plain_name(std::string_view name) {
    for (const std::string_view prefix : {"Keypad ", "Left ", "Right "}) {
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    return std::string(name);
}

std::optional<Event> key_event(const SDL_KeyboardEvent& key) {
    const bool down = key.type == SDL_KEYDOWN;
    // Such combinations belong to the desktop.
    if (down && (key.keysym.mod & (KMOD_LALT | KMOD_GUI)) != 0) return std::nullopt;
    return KeyEvent{plain_name(SDL_GetScancodeName(key.keysym.scancode)),
                    plain_name(SDL_GetKeyName(key.keysym.sym)),
                    down,
                    key.repeat != 0,
                    (key.keysym.mod & KMOD_CTRL) != 0,
                    (key.keysym.mod & (KMOD_RALT | KMOD_MODE)) != 0};
}

std::optional<Event> button_event(const SDL_MouseButtonEvent& mouse, float pixels_per_point) {
    if (mouse.button < SDL_BUTTON_LEFT || mouse.button > SDL_BUTTON_RIGHT) return std::nullopt;
    return ButtonEvent{static_cast<Button>(mouse.button - SDL_BUTTON_LEFT),
                       mouse.state == SDL_PRESSED, mouse.clicks,
                       glm::vec2(mouse.x, mouse.y) * pixels_per_point};
}

std::optional<Event> window_event(const SDL_WindowEvent& window) {
    switch (window.event) {
        case SDL_WINDOWEVENT_EXPOSED:
        case SDL_WINDOWEVENT_SIZE_CHANGED: return WindowEvent::repaint;
        case SDL_WINDOWEVENT_HIDDEN:
        case SDL_WINDOWEVENT_MINIMIZED: return WindowEvent::hidden;
        case SDL_WINDOWEVENT_SHOWN:
        case SDL_WINDOWEVENT_MAXIMIZED:
        case SDL_WINDOWEVENT_RESTORED: return WindowEvent::shown;
        case SDL_WINDOWEVENT_FOCUS_LOST: return WindowEvent::focus_lost;
        default: return std::nullopt;
    }
}

}  // namespace

LayoutEvent keyboard_layout() {
    LayoutEvent layout;
    for (int code = SDL_SCANCODE_A; code <= SDL_SCANCODE_SLASH; ++code) {
        const auto place = static_cast<SDL_Scancode>(code);
        const std::string position = SDL_GetScancodeName(place);
        // No keyboard has both this one and the backslash.
        if (position.size() != 1 || place == SDL_SCANCODE_NONUSHASH) continue;
        layout.keys.push_back({position, SDL_GetKeyName(SDL_GetKeyFromScancode(place))});
    }
    return layout;
}

std::optional<Event> translate(const SDL_Event& event, float pixels_per_point) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: return key_event(event.key);
        case SDL_TEXTINPUT: return KeyEvent{.position = "", .symbol = "", .typed = event.text.text};
        case SDL_KEYMAPCHANGED: return keyboard_layout();
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: return button_event(event.button, pixels_per_point);
        case SDL_MOUSEMOTION:
            return MotionEvent{glm::vec2(event.motion.x, event.motion.y) * pixels_per_point};
        case SDL_MOUSEWHEEL: return WheelEvent{event.wheel.preciseY};
        case SDL_DROPFILE:
        case SDL_DROPTEXT: {
            const SdlString text(event.drop.file);
            if (event.type == SDL_DROPTEXT) return std::nullopt;
            return DropEvent{text.get()};
        }
        case SDL_WINDOWEVENT: return window_event(event.window);
        case SDL_QUIT: return WindowEvent::closed;
        default: return std::nullopt;
    }
}

}  // namespace twinray::viewer
