#include "app/cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/choices/file_cameras.hpp"
#include "app/cli/values.hpp"

namespace twinray::cli {
namespace {

constexpr CommandInfo command_table[] = {
    {Command::view, "", "[MODEL]", "Open the viewer", 0, false},
    {Command::render, "render", "MODEL -o FILE", "Write a picture, numbered frames or a video", 1,
     false},
    {Command::bench, "bench", "[MODEL...]", "Time runs, and compare the engines", 0, true},
    {Command::report, "report", "RESULT.json...", "Show and merge saved timed runs", 1, true},
    {Command::info, "info", "MODEL", "Describe a model", 1, false},
};

constexpr unsigned bit(Command command) {
    return 1U << static_cast<unsigned>(command);
}

constexpr unsigned view = bit(Command::view);
constexpr unsigned render = bit(Command::render);
constexpr unsigned bench = bit(Command::bench);
constexpr unsigned report = bit(Command::report);
constexpr unsigned info = bit(Command::info);
constexpr unsigned drawing = view | render | bench;

constexpr int max_samples = 1'000'000;
constexpr int max_repeats = 1000;
constexpr int max_frame_rate = 1000;
constexpr double least_distance = 1e-9;

constexpr double max_fill = 100;
constexpr double full_turn = 360;
constexpr std::array<std::string_view, 2> switch_names{"off", "on"};

using A = Arguments&;
using Text = std::string_view;

const std::string engine_names = fmt::to_string(fmt::join(engine_choices(), "|"));

// clang-format off
const Option option_table[] = {
    {"--output", "FILE", render, "A .png, .jpg or .exr, a pattern such as frames/%04d.png, or a video",
     [](A a, Text t) { a.output = read_output_name(t); }, "-o"},

    {"--engine", engine_names, view | render, "Default: auto, which is the fastest that can run",
     [](A a, Text t) { a.engines = {read_engine(t)}; }},
    {"--engine", "LIST", bench, "Default: every engine that can run",
     [](A a, Text t) { a.engines = read_list(t, read_engine); }},
    {"--mode", "0..9", view | render, "What to draw. Default: 0 while moving and 8 when refining; 9 in the classic look",
     [](A a, Text t) { a.modes = {read_mode(t)}; }},
    {"--mode", "LIST", bench, "Default: 9,0",
     [](A a, Text t) { a.modes = read_list(t, read_mode); }},
    {"--size", "WxH", view | render, "In pixels. Default: 1920x1080, or a window that suits the screen",
     [](A a, Text t) { a.sizes = {read_size(t)}; }},
    {"--size", "LIST", bench, "Default: 1920x1080",
     [](A a, Text t) { a.sizes = read_list(t, read_size); }},
    {"--threads", "N", view | render, "CPU threads. Default: all that the process may use",
     [](A a, Text t) { a.threads = {read_threads(t)}; }},
    {"--threads", "LIST", bench, "Default: all; with no model, 1 and all",
     [](A a, Text t) { a.threads = read_list(t, read_threads); }},
    {"--isa", "LIST", bench, "The CPU's instruction sets: baseline, avx2, avx512. Default: the widest",
     [](A a, Text t) { a.instruction_sets = read_list(t, read_instruction_set); }},

    {"--look", "studio|realistic|classic", drawing, "Default: studio, but classic for timed runs",
     [](A a, Text t) { a.look = static_cast<Look>(read_choice(t, look_names)); }},
    {"--up", "y|z", drawing | info, "The model's up axis. Default: the file's or its format's",
     [](A a, Text t) { a.up = static_cast<UpAxis>(read_choice(t, up_axis_names)); }},
    {"--variant", "NAME", drawing | info, "One of the model's sets of materials, which info lists",
     [](A a, Text t) { a.variant = read_name(t); }},
    {"--flat", "", drawing, "Shade with each triangle's own normal",
     [](A a, Text) { a.flat = true; }},
    {"--env", "FILE", drawing, "Light the model from an .hdr or .exr panorama",
     [](A a, Text t) { a.environment = read_file_name(t); }},
    {"--env-turn", "DEGREES", drawing, "Turn that panorama, anticlockwise from above",
     [](A a, Text t) { a.environment_turn = read_number(t, -full_turn, full_turn); }},
    {"--fill", "AMOUNT", drawing, "The light that keeps closed rooms readable. Default: 1; 0 is physically right",
     [](A a, Text t) { a.fill = read_number(t, 0, max_fill); }},
    {"--exposure", "EV", drawing, "Stops to add to the automatic exposure",
     [](A a, Text t) { a.exposure = read_number(t, -max_exposure, max_exposure); }},
    {"--denoise", "on|off", drawing, "Filter the noise of refined and realistic frames. Default: on",
     [](A a, Text t) { a.denoise = read_choice(t, switch_names) != 0; }},
    {"--no-floor", "", drawing, "Leave out the studio's floor",
     [](A a, Text) { a.no_floor = true; }},

    {"--background", "COLOUR", view | render, "A plain background: white, black, grey or #RRGGBB",
     [](A a, Text t) { a.background = read_colour(t); }},
    {"--surface", "VIEW", view | render, "Show clay, a material channel such as roughness, uv-checker, back-faces or open-edges",
     [](A a, Text t) { a.surface = static_cast<SurfaceView>(read_choice(t, surface_view_names)); }},
    {"--section", "AXIS=VALUE", view | render, "Remove what lies above a value of x, y or z, or of a direction X,Y,Z",
     [](A a, Text t) { a.view.section = read_section(t); }},
    {"--caps", "on|off", view | render, "Close the solids that the section cuts. Default: on",
     [](A a, Text t) { a.view.caps = read_choice(t, switch_names) != 0; }},
    {"--explode", "AMOUNT", view | render, "Move the parts apart; 1 doubles their distances from the centre",
     [](A a, Text t) { a.view.pose.explosion = read_number(t, 0, max_explosion); }},
    {"--hide", "NAME", drawing, "Leave out a part. It may be repeated, and * stands for any text",
     [](A a, Text t) { a.view.pose.parts.hide.emplace_back(t); }, {}, true},
    {"--only", "NAME", drawing, "Leave out all other parts. It may be repeated, and takes * too",
     [](A a, Text t) { a.view.pose.parts.only.emplace_back(t); }, {}, true},
    {"--animation", "NAME", drawing, "The clip to play or take a pose from, or none for the saved pose",
     [](A a, Text t) { a.view.pose.animation = t; }},
    {"--time", "SECONDS", drawing, "A moment of that clip, or of the first",
     [](A a, Text t) { a.view.pose.seconds = read_number(t, 0, max_clip_seconds); }},
    {"--distance", "D", drawing, "From the model's centre, in model radii",
     [](A a, Text t) { a.distance = read_number(t, least_distance, max_coordinate); }},
    {"--eye", "X,Y,Z", drawing, "Start from this point, in model radii from the centre",
     [](A a, Text t) { a.view.eye = read_point(t); }},
    {"--target", "X,Y,Z", drawing, "The point that the eye looks at. Default: the model's centre",
     [](A a, Text t) { a.view.target = read_point(t); }},
    {"--camera", "NAME", view | render, "Look through one of the file's cameras, which info lists",
     [](A a, Text t) { a.view.camera = read_name(t); }},
    {"--fov", "DEGREES", view | render, "The vertical field of view. Default: 45",
     [](A a, Text t) { a.view.field_of_view = read_number(t, least_field_of_view, most_field_of_view); }},
    {"--ortho", "", view | render, "An orthographic view, with no perspective",
     [](A a, Text) { a.view.orthographic = true; }},
    {"--roll", "DEGREES", view | render, "Turn the camera clockwise about its line of sight",
     [](A a, Text t) { a.view.roll = read_number(t, -full_turn, full_turn); }},
    {"--light", "X,Y,Z", drawing, "Where the light is. Default: 2,3,2",
     [](A a, Text t) { a.view.light = read_point(t); }},
    {"--coordinates", "model|file", drawing, "Those of the eye, the target, the light and the section. Default: model",
     [](A a, Text t) { a.view.coordinates = static_cast<Coordinates>(read_choice(t, coordinates_names)); }},
    {"--path", "FILE", drawing, "Replay a flight that the viewer recorded",
     [](A a, Text t) { a.path = read_file_name(t); }},

    {"--race", "", view, "Start with the window split between the engines",
     [](A a, Text) { a.race = true; }},
    {"--sides", "LEFT,RIGHT", view, "Race any two: cuda, or cpu:THREADS:ISA such as cpu:1:baseline or cpu:all",
     [](A a, Text t) { a.sides = read_sides(t); }},
    {"--present", "", view, "Start in the layout for a room: a large model and a caption",
     [](A a, Text) { a.present = true; }},
    {"--target-fps", "N", view, "Lower the resolution while moving, to hold this rate",
     [](A a, Text t) { a.target_fps = read_number(t, 1, max_frame_rate); }},

    {"--frames", "N", render | bench, "Frames in the flight. Default: 60, 12 seconds of video, or a path's or a clip's length",
     [](A a, Text t) { a.frames = read_integer(t, 1, max_frames); }},
    {"--frame", "I", render, "Only this frame, counted from 0",
     [](A a, Text t) { a.frame = read_integer(t, 0, max_frames - 1); }},
    {"--range", "A:B", render, "Only the frames from A up to but not including B",
     [](A a, Text t) { a.range = read_range(t); }},
    {"--fps", "N", render, "Frames for each second of a video, a path or a clip. Default: 30",
     [](A a, Text t) { a.frame_rate = read_integer(t, 1, max_frame_rate); }},
    {"--samples", "N", render, "Refine each picture with N samples. Default: none, or 64 for a studio .exr",
     [](A a, Text t) { a.samples = read_integer(t, 1, max_samples); }},
    {"--transparent", "", render, "Leave out the studio's background",
     [](A a, Text) { a.transparent = true; }},

    {"--repeat", "N", bench, "Make each run N times, and give the spread",
     [](A a, Text t) { a.repeats = read_integer(t, 1, max_repeats); }},
    {"--window", "", bench, "Show the frames, and time presenting them too",
     [](A a, Text) { a.window = true; }},
    {"--label", "NAME", bench, "What reports call these results, such as before or after",
     [](A a, Text t) { a.label = read_name(t); }},
    {"--baseline", "FILE", report, "Give each run's change from the same run in this result file",
     [](A a, Text t) { a.baseline = read_file_name(t); }},
    {"--json", "FILE", bench, "Save the results, with every frame's time",
     [](A a, Text t) { a.json = read_output_name(t); }},
    {"--csv", "FILE", bench | report, "Save one row for each run",
     [](A a, Text t) { a.csv = read_output_name(t); }},
    {"--html", "FILE", bench | report, "Save a self-contained page of tables and charts",
     [](A a, Text t) { a.html = read_output_name(t); }},
    {"--figures", "FOLDER", bench | report, "Save each chart as SVG, and each table as LaTeX",
     [](A a, Text t) { a.figures = read_file_name(t); }},
    {"--json", "", info, "Print JSON",
     [](A a, Text) { a.print_json = true; }},

    {"--version", "", view, "Print the version",
     [](A a, Text) { a.version = true; }},
    {"--help", "", drawing | report | info, "Print the command's options",
     [](A a, Text) { a.help = true; }, "-h"},
};
// clang-format on

}  // namespace

std::span<const CommandInfo> commands() {
    return command_table;
}

std::span<const Option> options() {
    return option_table;
}

}  // namespace twinray::cli
