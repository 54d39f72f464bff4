#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/scene/mesh.hpp"

namespace twinray::importer {

/// For each position, the index of the first one with the same bits.
std::vector<std::uint32_t> first_at_same_place(const std::vector<glm::vec3>& positions);

/// The same among those of each group.
std::vector<std::uint32_t> first_at_same_place(const std::vector<glm::dvec3>& positions,
                                               std::span<const std::uint32_t> groups);

/// Merges vertices that have the same bits in every array, and removes those that no triangle uses.
/// The attributes may be empty if there is no side data. The order of what remains is kept.
void weld(Mesh& mesh);

}  // namespace twinray::importer
