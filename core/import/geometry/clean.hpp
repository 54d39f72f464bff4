#pragma once

#include "core/import/geometry/geometry.hpp"

namespace twinray::importer {

/// Drops the triangles that are not finite or have no area, and rounds the rest to single precision
/// around their bulk, which comes out about one unit large. Normals get the length 1 or zero.
Mesh clean(Geometry geometry);

}  // namespace twinray::importer
