#pragma once

#include <span>

#include "core/import/geometry/geometry.hpp"

namespace twinray::importer {

/// Gives each vertex that has no normal the mean one of its group's faces that meet at its place,
/// at whatever angle. `groups` has one for each vertex, and those of group 0 are left alone.
void smooth_by_groups(Geometry& geometry, std::span<const std::uint32_t> groups);

}  // namespace twinray::importer
