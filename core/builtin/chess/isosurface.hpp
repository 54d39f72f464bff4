#pragma once

#include "core/scene/mesh.hpp"

namespace twinray::builtin {

/// Negative inside a shape, and roughly the distance to its surface.
using Field = float (*)(glm::vec3);

/// The field's zero surface, by Gibson's surface nets on a grid of `samples` points that starts at
/// `origin` and encloses the shape. Normals come from the field, so they show detail finer than a
/// cell.
Mesh isosurface(Field field, glm::vec3 origin, glm::ivec3 samples, float cell,
                std::uint32_t material);

}  // namespace twinray::builtin
