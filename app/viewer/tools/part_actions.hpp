#pragma once

#include <cstdint>

#include "app/viewer/input/widgets.hpp"

// What the keys and the panels do to parts. A failure is thrown.

namespace twinray::viewer {

void select_part(Viewer& viewer, std::uint32_t part);
/// Frames all that is visible if nothing is selected.
void frame_selection(Viewer& viewer);
/// With all that lies below it.
void set_hidden(Viewer& viewer, std::uint32_t part, bool hidden);

// These take the selection or, with none, the part under the pointer.
void hide_part(Viewer& viewer);
void isolate_part(Viewer& viewer);

void show_all_parts(Viewer& viewer);

void set_explosion(Viewer& viewer, double amount);
Slider explosion_slider(const Viewer& viewer);

}  // namespace twinray::viewer
