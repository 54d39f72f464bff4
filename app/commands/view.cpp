#include "app/commands/commands.hpp"
#include "app/commands/common.hpp"
#include "app/deadline.hpp"
#include "app/viewer/viewer.hpp"
#include "app/viewer/work/browsing.hpp"

namespace twinray {
namespace {

ViewerSettings settings_from(const Arguments& arguments, const std::stop_token& stop) {
    const Deadline deadline(stop);
    const Flight flight = flight_from(arguments);
    ViewerSettings settings{.up = arguments.up,
                            .engine = first_or(arguments.engines, {}),
                            .request = request_from(arguments, Look::studio, stop),
                            .environment_file = arguments.environment,
                            .distance = arguments.distance,
                            .camera = flight.start,
                            .path = flight.path,
                            .race = arguments.race,
                            .target_fps = arguments.target_fps,
                            .stop = stop};
    if (!arguments.inputs.empty()) settings.model = viewer::model_in(arguments.inputs.front());
    if (!arguments.sizes.empty()) settings.size = arguments.sizes.front();
    if (settings.engine) settings.engine = choose_engine(settings.engine);
    return settings;
}

}  // namespace

void view_command(const Arguments& arguments, const std::stop_token& stop) {
    run_viewer(settings_from(arguments, stop));
}

}  // namespace twinray
