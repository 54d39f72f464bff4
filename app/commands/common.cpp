#include "app/commands/common.hpp"

#include <cmath>

#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "core/import/environment.hpp"
#include "cpu/processor.hpp"
#include "os/files.hpp"

namespace twinray {

FrameRequest request_from(const Arguments& arguments, Look default_look,
                          const std::stop_token& stop) {
    FrameRequest request{
        .camera = {},
        .size = first_or(arguments.sizes, standard_size),
        .mode = first_or(arguments.modes, arguments.samples > 0 ? Mode::supersampled : Mode::plain),
        .look = arguments.look.value_or(default_look),

        .flat_normals = arguments.flat,
        .threads = first_or(arguments.threads, cpu::available_threads()),
        .floor = !arguments.no_floor,
        .transparent_background = arguments.transparent};
    if (!arguments.environment.empty()) {
        // The viewer can switch looks later.
        refuse_if(request.look != Look::studio && arguments.command != Command::view,
                  "--env needs --look studio");
        refuse_if(arguments.view.light && arguments.command != Command::view,
                  "--light does nothing with --env, whose brightest lamp is the light");
        request.environment = load_environment(arguments.environment, stop);
    }
    return request;
}

Flight flight_from(const Arguments& arguments) {
    Flight flight{.distance = arguments.distance.value_or(standard_distance)};

    if (!arguments.path.empty()) {
        flight.path = read_path(arguments.path);
        flight.path_file = arguments.path;
        const double frames = 1 + std::round(flight.path->duration() * arguments.frame_rate);
        flight.frames = static_cast<int>(std::min<double>(frames, max_frames));
    }
    flight.frames = arguments.frames.value_or(flight.frames);
    return flight;
}

Model open_model(const std::string& source, LoadOptions options) {
    ProgressBar bar;
    options.progress = [&](std::string_view stage, float done) { bar.show(done, stage); };
    Model model = load_model(source, options);
    bar.clear();
    for (const std::string& warning : model.warnings) tell(model.name + ": " + warning);
    return model;
}

OutputGuard guard_outputs(const Arguments& arguments,
                          const std::vector<std::filesystem::path>& outputs) {
    for (const auto& output : outputs) {
        if (!output.empty()) os::require_writable(output);
    }
    return {arguments, outputs};
}

}  // namespace twinray
