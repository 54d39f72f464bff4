#pragma once

#include <functional>

#include "core/bvh/ray.hpp"
#include "core/engine.hpp"
#include "core/scene/pose.hpp"
#include "core/shading/frame_params.hpp"

namespace twinray {

/// Finds the closest hit of each ray, in scene space.
using CastRays = std::function<void(std::span<const Ray<float>>, std::span<Hit<float>>)>;

/// `Engine::cast`, given the engine's way to trace rays.
std::vector<std::optional<PickHit>> pick(const Scene& scene, const Pose& pose,
                                         const SectionPlane& section, std::span<const PickRay> rays,
                                         const CastRays& cast);

}  // namespace twinray
