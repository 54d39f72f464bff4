#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/scene.hpp"

namespace twinray {

/// One byte for each face, padded to whole words. Bit i is set if no other face has the edge from
/// corner i to the next. Vertices in the same place count as one, so seams are not open.
std::vector<std::uint8_t> find_open_edges(const Scene& scene);

}  // namespace twinray
