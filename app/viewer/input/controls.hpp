#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/viewer/input/events.hpp"

namespace twinray::viewer {

enum class Action {
    // These act for as long as their key is down.
    fly_forward,
    fly_right,
    fly_up,
    look_right,
    look_up,
    hurry,
    turn_light,
    raise_light,

    toggle_spin,
    reset_view,
    view_along,
    print_view,
    toggle_recording,
    toggle_replay,

    switch_engine,
    toggle_race,
    timed_run,
    step_threads,
    toggle_graph,
    toggle_vsync,

    set_mode,
    switch_look,
    toggle_floor,
    toggle_flat_normals,

    step_model,
    step_fractal,
    reload,
    switch_up_axis,
    cancel,

    toggle_help,
    toggle_panel,
    toggle_overlay,
    save_picture,
    save_window,
    toggle_full_screen,
    quit,
};

constexpr bool is_held(Action action) {
    return action <= Action::raise_light;
}

struct Command {
    Action action = Action::quit;
    /// A direction (1 or -1), a mode, or an axis (0 to 2), for the actions that take one.
    int value = 0;

    bool operator==(const Command&) const = default;
};

struct Key {
    std::string_view name;
    Command command;
    /// The text of its button in the settings panel. With none, the action is a switch there.
    std::string_view caption = {};
    /// Another key that does the same.
    std::string_view alias = {};
};

enum class Group { mouse, flying, view, engines, modes, picture, models, window };

/// Indexed by a group's value.
inline constexpr std::array<std::string_view, 8> group_names{
    "Mouse", "Flying", "View", "Engines", "Modes", "Picture", "Models", "Window"};

constexpr std::string_view heading_of(Group group) {
    return group_names.at(static_cast<std::size_t>(group));
}

/// One line of the help. A mouse gesture has a description in place of keys.
struct Control {
    Group group;
    std::string label;
    std::vector<Key> keys;
    std::string_view gesture = {};
};

/// Every control, in order of group. Dispatch, the help and the settings panel are made from it.
const std::vector<Control>& controls();
std::span<const Control> controls_in(Group group);

/// The key that an event means, or null. Flying keys and digits go by their place on the keyboard.
/// The others go by the user's layout, or by place if the layout's symbol means nothing here.
const Key* find_key(const KeyEvent& event);

/// The name of the first key for an action, for messages.
std::string_view key_for(Action action);

}  // namespace twinray::viewer
