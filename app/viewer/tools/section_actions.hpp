#pragma once

#include "app/viewer/input/widgets.hpp"
#include "core/frame/section.hpp"

// What the keys and the panels do to the section. Each makes one if there is none.

namespace twinray::viewer {

/// At first it is level, through the middle of what is visible.
Section& section_of(Viewer& viewer);

/// Across one of the file's axes and through the middle, removing the side that the eye is on.
void cut_across(Viewer& viewer, int axis);
void cut_across_next_axis(Viewer& viewer);
void flip_section(Viewer& viewer);

/// Keeps the plane within reach of what is visible.
void place_section(Viewer& viewer, double offset);
/// Removes more (-1) or less (1).
void move_section(Viewer& viewer, int step);

Slider section_slider(const Viewer& viewer);

}  // namespace twinray::viewer
