#pragma once

#include <vector>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/overlay/card_layout.hpp"
#include "app/viewer/overlay/overlay_state.hpp"
#include "app/viewer/overlay/theme.hpp"

// The parts of the overlay. Each lays itself out in the current ImGui frame.
namespace twinray::viewer {

// status_cards.cpp
void draw_status(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_racers(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_ratio(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_model(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_messages(const Theme& theme, CardLayout& layout, const OverlayState& state);

// chart_cards.cpp
void draw_graph(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_heat_legend(const Theme& theme, CardLayout& layout, bool in_corner);
void draw_results(const Theme& theme, CardLayout& layout, const std::vector<Summary>& results);

// timeline_card.cpp. Returns the moment that the mouse is holding the clip at, if it is.
std::optional<double> draw_timeline(const Theme& theme, CardLayout& layout,
                                    const OverlayState& state,
                                    std::vector<const Binding*>& clicked);

// help_card.cpp
void draw_help(const Theme& theme, CardLayout& layout);

// settings_cards.cpp. These add what is clicked on to `clicked`.
void draw_buttons(const Theme& theme, CardLayout& layout, std::vector<const Binding*>& clicked);
void draw_settings(const Theme& theme, CardLayout& layout, const OverlayState& state, Group& page,
                   std::vector<const Binding*>& clicked);

}  // namespace twinray::viewer
