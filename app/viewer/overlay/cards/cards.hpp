#pragma once

#include <vector>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/overlay/theme.hpp"
#include "app/viewer/session/readout.hpp"

// The parts of the overlay. Each lays itself out in the current ImGui frame.
namespace twinray::viewer {

// status_cards.cpp
void draw_status(const Theme& theme, const Readout& readout);
/// Returns the height that it takes from the top right corner.
float draw_race(const Theme& theme, const Readout& readout);
void draw_model(const Theme& theme, const ModelFacts& model);
void draw_messages(const Theme& theme, const Readout& readout);

// chart_cards.cpp
void draw_graph(const Theme& theme, const Readout& readout);
void draw_heat_legend(const Theme& theme, bool in_corner);
void draw_results(const Theme& theme, const std::vector<Summary>& results);

// help_card.cpp
void draw_help(const Theme& theme);

// settings_cards.cpp. These start `top` pixels down, and add what is clicked on to `commands`.
void draw_buttons(const Theme& theme, float top, std::vector<Command>& commands);
void draw_settings(const Theme& theme, const Readout& readout, float top, Group& page,
                   std::vector<Command>& commands);

}  // namespace twinray::viewer
