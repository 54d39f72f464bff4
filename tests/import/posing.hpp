#pragma once

#include "core/import/model.hpp"

namespace twinray::test {

inline const LoadOptions animated{.animated = true};

/// The corners of every triangle of an animated model at a moment of a clip, or of none for -1, in
/// the file's units with +Y up.
std::vector<glm::dvec3> corners_at(const Model& model, double seconds, int clip = 0);

Bounds bounds_at(const Model& model, double seconds, int clip = 0);

/// Each part as "parent/name: triangles".
std::vector<std::string> parts_of(const Model& model);

}  // namespace twinray::test
