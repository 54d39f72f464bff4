#pragma once

// Starting the race, and choosing its sides.

#include "app/engines/contender.hpp"
#include "app/viewer/input/widgets.hpp"

namespace twinray::viewer {

void toggle_race(Viewer& viewer);

/// Gives the left (0) or the right (1) side the next instruction set or engine, and starts the
/// race.
void next_racer(Viewer& viewer, std::size_t side);

/// The two sides, as `B` times them.
std::vector<Contender> timed_contenders(const Viewer& viewer);

/// A button for each instruction set and GPU of each side, and a slider for its threads.
Widgets race_widgets(const Viewer& viewer);

}  // namespace twinray::viewer
