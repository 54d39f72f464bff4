#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/frame/request.hpp"

namespace twinray {

inline constexpr std::string_view heat_legend_title = "Boxes and triangles tested per ray";

/// The tests that each of `heat_stops` stands for.
std::array<std::string, heat_stops.size()> heat_legend_labels();

/// The colour at a share, from 0 to 1, of the way through `heat_stops`.
Pixel heat_colour(float share);

/// Draws mode 1's legend in the bottom left corner, unless it would take half the picture's width
/// or height.
void add_heat_legend(Image& picture);

}  // namespace twinray
