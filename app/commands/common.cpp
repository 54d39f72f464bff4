#include "app/commands/common.hpp"

#include <cmath>

#include "app/flights/path_file.hpp"
#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "core/import/environment.hpp"
#include "cpu/processor.hpp"
#include "os/files.hpp"

namespace twinray {
namespace {

/// Refuses options that would do nothing.
void check_lighting(const Arguments& arguments, Look look) {
    const std::pair<const char*, bool> options[] = {{"--env", !arguments.environment.empty()},
                                                    {"--fill", arguments.fill.has_value()},
                                                    {"--exposure", arguments.exposure.has_value()},
                                                    {"--denoise", arguments.denoise.has_value()}};
    for (const auto& [name, given] : options) {
        if (given && look == Look::classic) {
            throw UsageError(name + std::string(" needs --look studio or realistic"));
        }
    }
    refuse_if(arguments.view.light && !arguments.environment.empty(),
              "--light does nothing with --env, whose brightest lamp is the light");
}

}  // namespace

ModeChoice mode_from(const Arguments& arguments) {
    return arguments.modes.empty() ? ModeChoice() : ModeChoice{arguments.modes.front()};
}

FrameRequest request_from(const Arguments& arguments, Look default_look,
                          const std::stop_token& stop) {
    const Look look = arguments.look.value_or(default_look);
    // The viewer can switch looks later.
    if (arguments.command != Command::view) check_lighting(arguments, look);
    FrameRequest request{.camera = arguments.view.with_lens(),
                         .size = first_or(arguments.sizes, standard_size),
                         .mode = mode_from(arguments).moving(look),
                         .look = look,
                         .flat_normals = arguments.flat,
                         .surface = arguments.surface,
                         .threads = first_or(arguments.threads, cpu::available_threads()),
                         .floor = !arguments.no_floor,
                         .transparent_background = arguments.transparent,
                         .background = arguments.background};
    request.environment_turn = arguments.environment_turn.value_or(request.environment_turn);
    request.fill = arguments.fill.value_or(request.fill);
    request.exposure = arguments.exposure.value_or(request.exposure);
    request.denoise = arguments.denoise.value_or(request.denoise);
    if (!arguments.environment.empty()) {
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

void require_supported(cpu::InstructionSet instructions) {
    if (!cpu::is_supported(instructions))
        throw std::runtime_error("this processor has no " +
                                 std::string(cpu::name_of(instructions)));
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
