#include "app/commands/common.hpp"

#include <cmath>

#include "app/errors.hpp"
#include "app/output/files.hpp"
#include "app/output/terminal.hpp"
#include "core/shading/environment.hpp"
#include "cpu/processor.hpp"

namespace twinray {
namespace {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(a), error);
    return !error && !b.empty() && resolved == fs::weakly_canonical(fs::absolute(b), error);
}

}  // namespace

FrameRequest request_from(const Arguments& arguments, Look default_look,
                          const std::stop_token& stop) {
    FrameRequest request{
        .camera = {},
        .size = first_or(arguments.sizes, standard_size),
        .mode = first_or(arguments.modes, arguments.samples > 0 ? Mode::supersampled : Mode::plain),
        .look = arguments.look.value_or(default_look),
        .light = arguments.light.value_or(standard_light),
        .flat_normals = arguments.flat,
        .threads = first_or(arguments.threads, cpu::available_threads()),
        .floor = !arguments.no_floor,
        .transparent_background = arguments.transparent};
    if (!arguments.environment.empty()) {
        // The viewer can switch looks later.
        refuse_if(request.look != Look::studio && arguments.command != Command::view,
                  "--env needs --look studio");
        refuse_if(arguments.light && arguments.command != Command::view,
                  "--light does nothing with --env, whose brightest lamp is the light");
        request.environment = load_environment(arguments.environment, stop);
    }
    return request;
}

Flight flight_from(const Arguments& arguments) {
    Flight flight{.distance = arguments.distance.value_or(standard_distance)};
    if (arguments.eye) flight.start = {*arguments.eye, arguments.target.value_or(glm::vec3(0))};
    if (!arguments.path.empty()) {
        flight.path = read_path(arguments.path);
        flight.path_file = arguments.path;
        const double frames = 1 + std::round(flight.path->duration() * arguments.frame_rate);
        flight.frames = static_cast<int>(std::min<double>(frames, max_frames));
    }
    flight.frames = arguments.frames.value_or(flight.frames);
    return flight;
}

Model open_model(const std::string& source, const Arguments& arguments,
                 const std::stop_token& stop) {
    ProgressBar bar;
    const auto show = [&bar](std::string_view stage, float done) { bar.show(done, stage); };
    Model model = load_model(source, {arguments.up, show, stop});
    bar.clear();
    for (const std::string& warning : model.warnings) tell(model.name + ": " + warning);
    return model;
}

void check_outputs(const Arguments& arguments, const std::vector<fs::path>& outputs) {
    std::vector<fs::path> taken(arguments.inputs.begin(), arguments.inputs.end());
    taken.push_back(arguments.path);
    taken.push_back(arguments.environment);
    for (const fs::path& output : outputs) {
        if (output.empty()) continue;
        require_writable(output);
        if (is_stream(output)) continue;
        // As in `bench --json model.obj`, where the output's name was forgotten.
        if (is_model_file(output) && fs::exists(output)) {
            throw UsageError(output.string() + " is a model, and is not replaced with output");
        }
        for (const fs::path& other : taken) {
            if (same_file(output, other)) throw UsageError(output.string() + " is named twice");
        }
        // As in `report --html *.json`.
        if (output != arguments.json && output.extension() == ".json" && fs::exists(output)) {
            throw UsageError(output.string() + " is JSON, and is not replaced with other output");
        }
        taken.push_back(output);
    }
}

}  // namespace twinray
