#include "app/viewer/input/controls.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "core/frame/request.hpp"

namespace twinray::viewer {
namespace {

Control mode_control(int mode) {
    const std::string_view digit = std::string_view("0123456789").substr(mode, 1);
    std::string label(mode_names.at(mode));
    label[0] = static_cast<char>(std::toupper(label[0]));
    return {Group::modes, label, {{digit, {Action::set_mode, mode}, digit}}};
}

std::vector<Control> make_controls() {
    using enum Action;
    using enum Group;
    std::vector<Control> table{
        {mouse, "Orbit", {}, "Left drag"},
        {mouse, "Pan (or Shift + left drag)", {}, "Middle drag"},
        {mouse, "Look around", {}, "Right drag"},
        {mouse, "Zoom toward the cursor", {}, "Wheel"},
        {mouse, "Centre on a point", {}, "Double click"},

        {flying, "Forward, back", {{"W", {fly_forward, 1}}, {"S", {fly_forward, -1}}}},
        {flying, "Left, right", {{"A", {fly_right, -1}}, {"D", {fly_right, 1}}}},
        {flying, "Down, up", {{"Q", {fly_up, -1}}, {"E", {fly_up, 1}}}},
        {flying, "Look left, right", {{"Left", {look_right, -1}}, {"Right", {look_right, 1}}}},
        {flying, "Look up, down", {{"Up", {look_up, 1}}, {"Down", {look_up, -1}}}},
        {flying, "Faster", {{"Shift", {hurry, 1}}}},

        {view, "Spin", {{"R", {toggle_spin}}}},
        {view, "Reset view and light", {{"Home", {reset_view}, "Reset"}}},
        {view,
         "Front, side, top",
         {{"F2", {view_along, 2}, "Front"},
          {"F3", {view_along, 0}, "Side"},
          {"F4", {view_along, 1}, "Top"}}},
        {view, "Print view as options", {{"P", {print_view}, "Print"}}},
        {view, "Record a flight", {{"C", {toggle_recording}}}},
        {view, "Replay the flight", {{"T", {toggle_replay}}}},

        {engines, "CPU or CUDA", {{"Tab", {switch_engine}, "Switch"}}},
        {engines, "Race", {{"X", {toggle_race}}}},
        {engines, "Time 60 frames", {{"B", {timed_run}, "Start"}}},
        {engines,
         "CPU threads",
         {{"-", {step_threads, -1}, "Fewer"}, {"+", {step_threads, 1}, "More", "="}}},
        {engines, "Frame-time graph", {{"G", {toggle_graph}}}},
        {engines, "Vsync", {{"V", {toggle_vsync}}}},

        {picture, "Studio look", {{"K", {switch_look}}}},
        {picture, "Floor", {{"F", {toggle_floor}}}},
        {picture, "Flat normals", {{"N", {toggle_flat_normals}}}},
        {picture,
         "Turn the light",
         {{"J", {turn_light, -1}, "Left"}, {"L", {turn_light, 1}, "Right"}}},
        {picture,
         "Lower, raise the light",
         {{"M", {raise_light, -1}, "Down"}, {"I", {raise_light, 1}, "Up"}}},

        {models,
         "Model in the folder",
         {{"PageUp", {step_model, -1}, "Previous"}, {"PageDown", {step_model, 1}, "Next"}}},
        {models,
         "Fractal level",
         {{"[", {step_fractal, -1}, "Lower"}, {"]", {step_fractal, 1}, "Higher"}}},
        {models, "Read the file again", {{"F5", {reload}, "Reload"}}},
        {models, "Z is up", {{"U", {switch_up_axis}}}},
        {models, "Stop loading or timing", {{"Backspace", {cancel}, "Stop"}}},

        {window, "Help", {{"H", {toggle_help}, {}, "F1"}}},
        {window, "Settings", {{"O", {toggle_panel}}}},
        {window, "Overlay", {{"F10", {toggle_overlay}}}},
        {window, "Full screen", {{"F11", {toggle_full_screen}}}},
        {window, "Save a PNG", {{"F12", {save_picture}, "Save"}}},
        {window, "Save with the overlay", {{"F9", {save_window}, "Save"}}},
        {window, "Quit", {{"Escape", {quit}}}},
    };
    for (const int mode : {1, 2, 3, 4, 5, 6, 7, 8, 9, 0}) table.push_back(mode_control(mode));
    std::ranges::stable_sort(table, {}, &Control::group);
    return table;
}

template <class Predicate>
const Key* first_key(Predicate matches) {
    for (const Control& control : controls()) {
        for (const Key& key : control.keys) {
            if (matches(control.group, key)) return &key;
        }
    }
    return nullptr;
}

const Key* key_named(std::string_view name, bool by_place) {
    if (name.empty()) return nullptr;
    return first_key([&](Group group, const Key& key) {
        const bool goes_by_place = group == Group::flying || group == Group::modes;
        return goes_by_place == by_place && (key.name == name || key.alias == name);
    });
}

}  // namespace

const std::vector<Control>& controls() {
    static const std::vector<Control> table = make_controls();
    return table;
}

std::span<const Control> controls_in(Group group) {
    const auto first = std::ranges::find(controls(), group, &Control::group);
    return {first,
            static_cast<std::size_t>(std::ranges::count(controls(), group, &Control::group))};
}

const Key* find_key(const KeyEvent& event) {
    if (const Key* key = key_named(event.position, true)) return key;
    if (const Key* key = key_named(event.symbol, false)) return key;
    return key_named(event.position, false);
}

std::string_view key_for(Action action) {
    const Key* found =
        first_key([&](Group, const Key& key) { return key.command.action == action; });
    if (found == nullptr) throw std::logic_error("an action has no key");
    return found->name;
}

}  // namespace twinray::viewer
