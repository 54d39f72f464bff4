#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/viewer/event_loop.hpp"
#include "app/viewer/models/browsing.hpp"
#include "app/viewer/models/recent_files.hpp"

namespace twinray {
namespace {

std::optional<viewer::RaceSides> sides_from(const Arguments& arguments) {
    if (arguments.sides.empty()) return std::nullopt;
    for (const Contender& side : arguments.sides) {
        EngineSelector().select(*side.type);
        if (side.instructions) require_supported(*side.instructions);
    }
    return viewer::RaceSides{arguments.sides.front(), arguments.sides.back()};
}

viewer::Settings settings_from(const Arguments& arguments, const std::stop_token& stop) {
    viewer::Settings settings{.up = arguments.up,
                              .variant = arguments.variant,
                              .engine = first_or(arguments.engines, nullptr),
                              .mode = mode_from(arguments),
                              .request = request_from(arguments, Look::studio, stop),
                              .environment_file = arguments.environment,
                              .distance = arguments.distance,
                              .view = arguments.view,
                              .path = flight_from(arguments).path,
                              .recent_list = viewer::usual_recent_list(),
                              .race = arguments.race || !arguments.sides.empty(),
                              .sides = sides_from(arguments),
                              .present = arguments.present,
                              .target_fps = arguments.target_fps};
    if (!arguments.inputs.empty()) settings.model = viewer::model_in(arguments.inputs.front());
    if (!arguments.sizes.empty()) settings.size = arguments.sizes.front();
    return settings;
}

}  // namespace

void view_command(const Arguments& arguments, os::Shutdown& shutdown) {
    viewer::run_window(settings_from(arguments, shutdown.token()), shutdown);
}

}  // namespace twinray
