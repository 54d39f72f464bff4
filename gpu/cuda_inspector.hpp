#pragma once

#include <memory>

#include "core/inspection/inspector.hpp"
#include "gpu/posed_scene.hpp"

namespace twinray::gpu {

/// `frame` is made from `request`. The scenes and the stream must outlive the inspector, which is
/// for a thread that has selected their device.
std::unique_ptr<Inspector> make_inspector(const Scene& scene, const PosedScene& posed,
                                          const FrameRequest& request, const FrameParams& frame,
                                          cudaStream_t stream);

}  // namespace twinray::gpu
