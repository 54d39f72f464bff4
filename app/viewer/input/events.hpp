#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <variant>
#include <vector>

namespace twinray::viewer {

/// Keys go by SDL's names for them. Those of the keypad go by what they type.
struct KeyEvent {
    /// The key at this place on a US keyboard.
    std::string position;
    /// The key in the user's layout.
    std::string symbol;
    bool down = true;
    bool repeat = false;
    bool control = false;
    bool alt_graph = false;
    /// What it typed, in UTF-8. Text that comes from no one key has no position.
    std::string typed = {};
};

/// The keys that type, in the user's layout. It comes at the start, and when the layout changes.
struct LayoutEvent {
    struct Key {
        std::string position;
        std::string symbol;
    };
    std::vector<Key> keys;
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

using Event = std::variant<KeyEvent, LayoutEvent, ButtonEvent, MotionEvent, WheelEvent, DropEvent,
                           WindowEvent>;

}  // namespace twinray::viewer
