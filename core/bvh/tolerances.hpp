#pragma once

// In scene units. Every ray that can reach the model starts within a few units of the origin, so
// its rounding errors stay below 1e-6 and these can be constants.

namespace twinray {

/// Added to every side of a box.
inline constexpr float box_padding = 2e-6F;

/// Hits closer together than this are at the same place, and the later triangle is seen. So
/// coplanar surfaces do not flicker, and look the same through any BVH.
inline constexpr float tie_distance = 4e-6F;

/// How far from a surface the rays that leave it start (Ray Tracing Gems, chapter 6).
inline constexpr float surface_offset = 1e-5F;

}  // namespace twinray
