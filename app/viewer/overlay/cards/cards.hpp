#pragma once

#include <vector>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/overlay/theme.hpp"
#include "app/viewer/session/readout.hpp"

// The parts of the overlay. Each lays itself out in the current ImGui frame.
namespace twinray::viewer {

// status_cards.cpp
void draw_status(const Theme& theme, const Readout& readout);
void draw_race(const Theme& theme, const Readout& readout);
void draw_model(const Theme& theme, const ModelFacts& model);
void draw_messages(const Theme& theme, const Readout& readout);

// chart_cards.cpp
void draw_graph(const Theme& theme, const Readout& readout);
void draw_heat_legend(const Theme& theme, bool racing);
void draw_results(const Theme& theme, const std::vector<Summary>& results);

// control_cards.cpp. These add what the user clicks on to `commands`.
void draw_help(const Theme& theme);
void draw_buttons(const Theme& theme, bool racing, std::vector<Command>& commands);
void draw_settings(const Theme& theme, const Readout& readout, std::vector<Command>& commands);

}  // namespace twinray::viewer
