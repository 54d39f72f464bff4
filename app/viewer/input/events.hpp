#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <variant>

namespace twinray::viewer {

/// Keys go by SDL's names for them. Those of the keypad go by what they type.
struct KeyEvent {
    /// The key at this place on a US keyboard.
    std::string position;
    /// The key in the user's layout.
    std::string symbol;
    bool down = true;
    bool repeat = false;
};

enum class Button { left, middle, right };

struct ButtonEvent {
    Button button = Button::left;
    bool down = true;
    int clicks = 1;
    /// In pixels from the window's top left.
    glm::vec2 position{0};
};

struct MotionEvent {
    glm::vec2 position{0};
};

struct WheelEvent {
    /// Positive away from the user.
    float steps = 0;
};

struct DropEvent {
    std::string path;
};

enum class WindowEvent { repaint, hidden, shown, focus_lost, closed };

using Event = std::variant<KeyEvent, ButtonEvent, MotionEvent, WheelEvent, DropEvent, WindowEvent>;

}  // namespace twinray::viewer
