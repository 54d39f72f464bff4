#pragma once

#include <cstdint>
#include <span>

#include "core/import/geometry/geometry.hpp"

namespace twinray::importer {

/// Appends n - 2 triangles that cover a polygon of n corners, convex or not, with its winding.
/// Throws for a corner that is not one of the geometry's vertices.
void add_polygon(Geometry& geometry, std::span<const std::uint32_t> corners,
                 std::uint32_t material);

/// Appends a triangle strip, less the degenerate triangles that only join its runs. The
/// corners are not checked.
void add_strip(std::vector<Triangle>& triangles, std::span<const std::uint32_t> corners,
               std::uint32_t material);

}  // namespace twinray::importer
