#include "app/viewer/input/controls.hpp"

#include <algorithm>

#include <stdexcept>
#include "app/output/command_text.hpp"
#include "app/output/figures.hpp"
#include "app/viewer/input/actions.hpp"
#include "app/viewer/input/race_actions.hpp"
#include "app/viewer/tools/part_actions.hpp"
#include "app/viewer/tools/section_actions.hpp"

namespace twinray::viewer {
namespace {

using V = Viewer&;
using Seen = const Viewer&;

Binding held(std::string_view key, Motion::Kind kind, float sign, std::string_view caption = {}) {
    return {.key = key, .caption = caption, .motion = Motion{kind, sign}};
}

Binding flip(std::string_view key, bool Switches::*flag, Binding::Kind kind = Binding::ordinary,
             std::string_view alias = {}) {
    return {key,
            {},
            [flag](V v) { v.switches.*flag = !(v.switches.*flag); },
            [flag](Seen v) { return v.switches.*flag; },
            kind,
            alias};
}

Binding flip(std::string_view key, bool FrameRequest::*flag) {
    return {key,
            {},
            [flag](V v) { v.request.*flag = !(v.request.*flag); },
            [flag](Seen v) { return v.request.*flag; }};
}

/// The key starts a tool, or puts it away.
Binding tool(std::string_view key, ToolMaker maker) {
    return {key,
            {},
            [maker](V v) { v.tools.use(v.tools.uses(maker) ? make_select_tool : maker); },
            [maker](Seen v) { return v.tools.uses(maker); }};
}

/// The section outlasts its tool, unless the tool's own key ends both.
Binding section_tool() {
    Binding binding = tool(keys::section, make_section_tool);
    binding.action = [toggle = binding.action](V v) {
        if (v.tools.uses(make_section_tool)) v.request.section.reset();
        toggle(v);
    };
    return binding;
}

void choose_mode(Viewer& v, ModeChoice mode) {
    v.mode = mode;
    if (v.request.surface > SurfaceView::clay) v.request.surface = SurfaceView::material;
}

Control mode_control(int number) {
    const std::string_view digit = std::string_view("0123456789").substr(number, 1);
    const auto mode = static_cast<Mode>(number);
    return {Group::modes,
            capitalised(mode_names.at(number)),
            {{digit, digit, [mode](V v) { choose_mode(v, {mode}); },
              [mode](Seen v) { return v.mode.chosen == mode; }}}};
}

void toggle_spin(Viewer& v) {
    if (v.flights.replaying()) v.flights.toggle_replay();
    v.camera.set_spinning(!v.camera.spinning());
}

void step(Viewer& v, int by) {
    if (!v.tools.step(by)) scrub(v, by);
}

void next_look(Viewer& v) {
    const auto look = static_cast<std::size_t>(v.request.look);
    v.request.look = static_cast<Look>((look + 1) % look_names.size());
}

bool is_z_up(const Viewer& v) {
    return v.models.shown() && v.models.shown()->model.up == UpAxis::z;
}

std::vector<Control> make_controls() {
    using enum Group;
    using enum Binding::Kind;
    // clang-format off
    std::vector<Control> table{
        {mouse, "Orbit", {}, "Left drag"},
        {mouse, "Pan (or Shift + left drag)", {}, "Middle drag"},
        {mouse, "Look around", {}, "Right drag"},
        {mouse, "Zoom toward the cursor", {}, "Wheel"},
        {mouse, "Select a part, or use the tool", {}, "Click"},
        {mouse, "Centre on a point", {}, "Double click"},

        {flying, "Forward, back", {held("W", Motion::forward, 1), held("S", Motion::forward, -1)}},
        {flying, "Left, right", {held("A", Motion::right, -1), held("D", Motion::right, 1)}},
        {flying, "Down, up", {held("Q", Motion::up, -1), held("E", Motion::up, 1)}},
        {flying, "Look left, right",
         {held("Left", Motion::look_right, -1), held("Right", Motion::look_right, 1)}},
        {flying, "Look up, down", {held("Up", Motion::look_up, 1), held("Down", Motion::look_up, -1)}},
        {flying, "Faster, slower", {held("Shift", Motion::hurry, 1), held("Ctrl", Motion::slow, 1)}},

        {view, "Spin", {{"R", {}, toggle_spin, [](Seen v) { return v.camera.spinning(); }}}},
        {view, "Reset view and light", {{"Home", "Reset", [](V v) { v.reset_view(); }}}},
        {view, "Front, side, plan", {{"F2", "Front", [](V v) { view_from(v, {0, 0, 1}); }},
                                    {"F3", "Side", [](V v) { view_from(v, {1, 0, 0}); }},
                                    {"F4", "Plan", [](V v) { view_from(v, {0, 1, 0}); }}}},
        {view, "Orthographic",
         {{"Ctrl+P", {}, toggle_orthographic, [](Seen v) { return v.camera.camera().orthographic; }}}},
        {view, "Field of view", {{"Ctrl+J", "Narrower", [](V v) { change_field_of_view(v, -1); }, {}, repeats},
                                 {"Ctrl+L", "Wider", [](V v) { change_field_of_view(v, 1); }, {}, repeats}}},
        {view, "The file's next camera", {{"Ctrl+K", "Next", next_file_camera}}},
        {view, "Print view as options", {{"P", "Print", print_view}}},
        {view, "Record a flight",
         {{keys::record, {}, toggle_recording, [](Seen v) { return v.flights.recording(); }}}},
        {view, "Replay the flight",
         {{"T", {}, toggle_replay, [](Seen v) { return v.flights.replaying(); }}}},

        {parts, "Find a part", {{"Ctrl+F", "List", list_parts}}},
        {parts, "Frame the selection", {{"Return", "Frame", frame_selection, {}, ordinary, "Enter"}}},
        {parts, "Isolate it", {{"Ctrl+I", "Isolate", isolate_part}}},
        {parts, "Hide it", {{keys::hide, "Hide", hide_part}}},
        {parts, "Show all parts", {{keys::show_all, "Show", show_all_parts}}},
        {parts, "Explode",
         {{"Ctrl+,", "Less", [](V v) { set_explosion(v, v.request.pose.explosion - 0.1); }, {}, repeats},
          {"Ctrl+.", "More", [](V v) { set_explosion(v, v.request.pose.explosion + 0.1); }, {}, repeats}}},
        {tools, "Measure", {tool("Ctrl+M", make_measure_tool)}},
        {tools, "Walk", {tool("Ctrl+G", make_walk_tool)}},
        {tools, "Section", {section_tool()}},
        {tools, "Next axis, flip", {{"Ctrl+Y", "Axis", cut_across_next_axis}, {"Ctrl+N", "Flip", flip_section}}},
        {tools, "Cut more, less", {{"Ctrl+-", "More", [](V v) { move_section(v, -1); }, {}, repeats},
                                   {"Ctrl++", "Less", [](V v) { move_section(v, 1); }, {}, repeats}}},
        {surface, "Previous, next view", {{"Ctrl+[", "Previous", [](V v) { change_surface(v, -1); }},
                                          {"Ctrl+]", "Next", [](V v) { change_surface(v, 1); }}}},
        {engines, "Next engine", {{"Tab", "Switch", [](V v) { v.viewports.switch_engine(); }}}},
        {engines, "Race", {{"X", {}, toggle_race, [](Seen v) { return v.viewports.racing(); }}}},
        {engines, "Next left, right racer", {{"Ctrl+;", "Left", [](V v) { next_racer(v, 0); }},
                                             {"Ctrl+'", "Right", [](V v) { next_racer(v, 1); }}}},
        {engines, "Time 60 frames", {{"B", "Start", start_timed_runs}}},
        {engines, "CPU threads", {{"-", "Fewer", [](V v) { change_threads(v, -1); }, {}, repeats},
                                  {"+", "More", [](V v) { change_threads(v, 1); }, {}, repeats, "="}}},
        {engines, "Frame-time graph", {flip("G", &Switches::graph)}},
        {engines, "Vsync", {flip("V", &Switches::vsync)}},

        {teaching, "Follow a pixel's rays", {tool("Ctrl+R", make_ray_tool)}},
        {teaching, "See the tree", {tool("Ctrl+T", make_tree_tool)}},
        {teaching, "See the work", {tool("Ctrl+U", make_work_tool)}},
        {teaching, "Wipe between modes", {tool("Ctrl+V", make_wipe_tool)}},
        {teaching, "Magnifier", {flip("Ctrl+Z", &Switches::magnifier)}},
        {teaching, "Presenting layout", {flip("Ctrl+C", &Switches::presenting)}},

        {modes, "Automatic: 0 moving, 8 still",
         {{"`", "Auto", [](V v) { choose_mode(v, {}); }, [](Seen v) { return !v.mode.chosen; }}}},

        {picture, "Next look", {{"K", "Switch", next_look}}},
        {picture, "Denoise", {flip("F6", &FrameRequest::denoise)}},
        {picture, "Exposure", {{"F7", "Darker", [](V v) { change_exposure(v, -1); }, {}, repeats},
                               {"F8", "Brighter", [](V v) { change_exposure(v, 1); }, {}, repeats}}},
        {picture, "Floor", {flip("F", &FrameRequest::floor)}},
        {picture, "Flat normals", {flip("N", &FrameRequest::flat_normals)}},
        {picture, "Turn the light",
         {held("J", Motion::turn_light, -1, "Left"), held("L", Motion::turn_light, 1, "Right")}},
        {picture, "Lower, raise the light",
         {held("M", Motion::raise_light, -1, "Down"), held("I", Motion::raise_light, 1, "Up")}},
        {picture, "Turn the panorama", {{"Y", "Left", [](V v) { turn_panorama(v, -1); }, {}, repeats},
                                        {"Z", "Right", [](V v) { turn_panorama(v, 1); }, {}, repeats}}},

        {scene, "Play the clip", {{keys::play, {}, toggle_playing, [](Seen v) { return v.timeline.playing(); }}}},
        {scene, "Step back, forward", {{keys::step_back, "Back", [](V v) { step(v, -1); }, {}, repeats},
                                       {keys::step_forward, "Forward", [](V v) { step(v, 1); }, {}, repeats}}},
        {scene, "Previous, next clip", {{keys::previous_clip, "Previous", [](V v) { change_clip(v, -1); }},
                                        {keys::next_clip, "Next", [](V v) { change_clip(v, 1); }}}},
        {models, "Open a file", {{"Ctrl+O", "Open", list_files}}},
        {models, "Back to the last model", {{keys::back, "Back", go_back}}},
        {models, "Model in the folder", {{"PageUp", "Previous", [](V v) { open_neighbour(v, -1); }},
                                         {"PageDown", "Next", [](V v) { open_neighbour(v, 1); }}}},
        {models, "Fractal level", {{"[", "Lower", [](V v) { change_fractal_level(v, -1); }},
                                   {"]", "Higher", [](V v) { change_fractal_level(v, 1); }}}},
        {models, "Read the file again", {{"F5", "Reload", reload}}},
        {models, "Z is up", {{"U", {}, switch_up_axis, is_z_up}}},
        {models, "Stop loading or timing", {{keys::stop, "Stop", stop_work, {}, passive}}},

        {window, "Help", {flip(keys::help, &Switches::help, passive, "F1")}},
        {window, "Settings", {flip(keys::panel, &Switches::panel, passive)}},
        {window, "Overlay", {flip("F10", &Switches::overlay, passive)}},
        {window, "Compact overlay", {flip("Ctrl+H", &Switches::compact, passive)}},
        {window, "Full screen", {flip("F11", &Switches::full_screen)}},
        {window, "Save a PNG", {{"F12", "Save", [](V v) { save_picture(v, false); }, {}, saves}}},
        {window, "Save with the overlay", {{"F9", "Save", [](V v) { save_picture(v, true); }, {}, saves}}},
        {window, "Close, or quit", {{keys::quit, {}, dismiss, {}, passive}}},
    };
    // clang-format on
    for (const int mode : {1, 2, 3, 4, 5, 6, 7, 8, 9, 0}) table.push_back(mode_control(mode));
    std::ranges::stable_sort(table, {}, &Control::group);
    return table;
}

}  // namespace

const std::vector<Control>& controls() {
    static const std::vector<Control> table = make_controls();
    return table;
}

std::span<const Control> controls_in(Group group) {
    return {std::ranges::lower_bound(controls(), group, {}, &Control::group),
            std::ranges::upper_bound(controls(), group, {}, &Control::group)};
}

const Binding& binding_of(std::string_view key) {
    for (const Control& control : controls()) {
        const auto found = std::ranges::find(control.bindings, key, &Binding::key);
        if (found != control.bindings.end()) return *found;
    }
    throw std::logic_error("no binding has that key");
}

}  // namespace twinray::viewer
