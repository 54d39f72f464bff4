#pragma once

#include "core/scene/material.hpp"

namespace twinray::importer {

/// Stands in for an infinite index of refraction: it reflects 99.96% of the light.
inline constexpr float infinite_ior = 1e4F;

/// Brings every number into the range that shading expects. A NaN becomes the lower bound.
void clamp_to_ranges(Material& material);

}  // namespace twinray::importer
