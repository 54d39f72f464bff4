#pragma once

#include <functional>
#include <vector>

#include "core/bvh/ray.hpp"
#include "core/inspection/followed_ray.hpp"
#include "core/inspection/test_log.hpp"
#include "core/shading/frame_params.hpp"

namespace twinray {

/// Answers a closest-hit or any-hit query as if the frame had no section, and fills in the log.
using TraceLogged = std::function<Hit<float>(const Ray<float>&, Query, Sight, TestLog&)>;

/// `Inspector::follow`. It runs the frame's shader on the host, where the frame's arrays must be,
/// and has the engine trace each ray that the shader asks for.
std::vector<FollowedRay> follow_pixel(const Scene& scene, const Pose& pose,
                                      const FrameParams& frame, glm::ivec2 pixel,
                                      const TraceLogged& trace);

}  // namespace twinray
