#pragma once

#include <vector>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/overlay/desk.hpp"
#include "app/viewer/overlay/theme.hpp"
#include "app/viewer/session/readout.hpp"

// The parts of the overlay. Each lays itself out in the current ImGui frame.
namespace twinray::viewer {

// status_cards.cpp
void draw_status(const Theme& theme, Desk& desk, const Readout& readout);
void draw_racers(const Theme& theme, Desk& desk, const Readout& readout);
void draw_ratio(const Theme& theme, Desk& desk, const Readout& readout);
void draw_model(const Theme& theme, Desk& desk, const ModelFacts& model);
void draw_messages(const Theme& theme, Desk& desk, const Readout& readout);

// chart_cards.cpp
void draw_graph(const Theme& theme, Desk& desk, const Readout& readout);
void draw_heat_legend(const Theme& theme, Desk& desk, bool in_corner);
void draw_results(const Theme& theme, Desk& desk, const std::vector<Summary>& results);

// help_card.cpp
void draw_help(const Theme& theme, Desk& desk);

// settings_cards.cpp. These add what is clicked on to `commands`.
void draw_buttons(const Theme& theme, Desk& desk, std::vector<Command>& commands);
void draw_settings(const Theme& theme, Desk& desk, const Readout& readout, Group& page,
                   std::vector<Command>& commands);

}  // namespace twinray::viewer
