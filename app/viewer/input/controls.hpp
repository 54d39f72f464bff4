#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/viewer/camera/camera_controller.hpp"

namespace twinray::viewer {

class Viewer;

/// What is simply on or off in the window.
struct Switches {
    bool overlay = true;
    /// The overlay has only the FPS, the engine and the mode.
    bool compact = false;
    /// The layout for a room: a large model, a caption and few figures.
    bool presenting = false;
    bool magnifier = false;
    bool graph = true;
    bool help = false;
    bool panel = false;
    bool vsync = false;
    bool full_screen = false;
    bool quit = false;
};

/// The keys that messages and cards name.
namespace keys {
inline constexpr std::string_view help = "H";
inline constexpr std::string_view panel = "O";
inline constexpr std::string_view record = "C";
inline constexpr std::string_view play = "Space";
inline constexpr std::string_view step_back = ",";
inline constexpr std::string_view step_forward = ".";
inline constexpr std::string_view previous_clip = ";";
inline constexpr std::string_view next_clip = "'";
inline constexpr std::string_view hide = "Delete";
inline constexpr std::string_view show_all = "Insert";
inline constexpr std::string_view section = "Ctrl+X";
inline constexpr std::string_view back = "Ctrl+B";
inline constexpr std::string_view stop = "Backspace";
inline constexpr std::string_view quit = "Escape";
}  // namespace keys

/// A key, and what it does.
struct Binding {
    enum Kind {
        ordinary,
        /// It acts again while it is held down.
        repeats,
        /// It leaves a timed run's results on the screen.
        saves,
        /// That too, and it works during a timed run.
        passive
    };

    /// One key, or "Ctrl+" and another binding's.
    std::string_view key;
    /// The text of its button in the settings panel. With none, it is a switch there.
    std::string_view caption = {};
    std::function<void(Viewer&)> action = nullptr;
    /// For a switch, or a button that is one choice of several.
    std::function<bool(const Viewer&)> is_on = nullptr;
    Kind kind = ordinary;
    /// Another key that does the same.
    std::string_view alias = {};
    /// In place of an action: what goes on for as long as the key is down.
    std::optional<Motion> motion = std::nullopt;
};

enum class Group {
    mouse,
    flying,
    view,
    parts,
    tools,
    surface,
    engines,
    teaching,
    modes,
    picture,
    scene,
    models,
    window
};

/// Indexed by a group's value.
inline constexpr std::array<std::string_view, 13> group_names{
    "Mouse",    "Flying", "View",    "Parts", "Tools",  "Surface", "Engines",
    "Teaching", "Modes",  "Picture", "Scene", "Models", "Window"};

constexpr std::string_view heading_of(Group group) {
    return group_names.at(static_cast<std::size_t>(group));
}

/// One line of the help. A mouse gesture has a description in place of keys.
struct Control {
    Group group;
    std::string label;
    std::vector<Binding> bindings;
    std::string_view gesture = {};
};

/// Every control, in order of group. Dispatch, the help and the settings panel are made from it.
const std::vector<Control>& controls();
std::span<const Control> controls_in(Group group);

/// The binding of one of `keys`.
const Binding& binding_of(std::string_view key);

}  // namespace twinray::viewer
