#pragma once

#include <vector>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/overlay/card_layout.hpp"
#include "app/viewer/overlay/overlay.hpp"
#include "app/viewer/overlay/overlay_state.hpp"
#include "app/viewer/overlay/theme.hpp"

// The parts of the overlay. Each lays itself out in the current ImGui frame.
namespace twinray::viewer {

// status_cards.cpp
void draw_status(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_compact_status(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_racers(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_ratio(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_model(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_messages(const Theme& theme, CardLayout& layout, const OverlayState& state);

// chart_cards.cpp
void draw_graph(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_heat_legend(const Theme& theme, CardLayout& layout, bool in_corner);
/// Within a card: a bar in the heat map's colours, with at least two labels.
void draw_heat_scale(const Theme& theme, std::span<const std::string> labels);
void draw_results(const Theme& theme, CardLayout& layout, const std::vector<Summary>& results);

// timeline_card.cpp. Returns the moment that the mouse is holding the clip at, if it is.
std::optional<double> draw_timeline(const Theme& theme, CardLayout& layout,
                                    const OverlayState& state, Input& input);

// help_card.cpp
void draw_help(const Theme& theme, CardLayout& layout, const Keymap& keymap);

// scene_cards.cpp. Annotations lie behind every card.
void draw_annotations(const Theme& theme, const OverlayState& state);
void draw_gizmo(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input);
void draw_scale_bar(const Theme& theme, CardLayout& layout, const OverlayState& state);

// presenting_cards.cpp. The wipe's line and the lenses' frames lie behind every card.
void draw_close_ups(const Theme& theme, const OverlayState& state);
void draw_caption(const Theme& theme, CardLayout& layout, const OverlayState& state);
void draw_rate(const Theme& theme, CardLayout& layout, const OverlayState& state);

// tool_cards.cpp
void draw_tool(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input);
void draw_list(const Theme& theme, CardLayout& layout, const OverlayState& state, Input& input);
/// Within a card.
void draw_widgets(const Theme& theme, const Widgets& widgets, Input& input);

// settings_cards.cpp
void draw_buttons(const Theme& theme, CardLayout& layout, Input& input);
void draw_settings(const Theme& theme, CardLayout& layout, const OverlayState& state, Group& page,
                   Input& input);

}  // namespace twinray::viewer
