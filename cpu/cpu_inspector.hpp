#pragma once

#include <memory>

#include "core/inspection/inspector.hpp"
#include "cpu/posed_scene.hpp"
#include "cpu/thread_pool.hpp"

namespace twinray::cpu {

/// `frame` is made from `request`. The scenes and the pool must outlive the inspector. Defined for
/// widths 4, 8 and 16.
template <int width>
std::unique_ptr<Inspector> make_inspector(const Scene& scene, const PosedScene<width>& posed,
                                          const FrameRequest& request, const FrameParams& frame,
                                          ThreadPool& pool);

}  // namespace twinray::cpu
