#pragma once

// A BVH that the device builds in about the time that the scene takes to reach it.

#include <optional>

#include "core/shading/frame_params.hpp"
#include "gpu/packed_bvh.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

/// One BVH in device memory, laid out as the host packs its own.
struct QuickBvh {
    Buffer nodes, pairs;
    Link root = no_link;
};

/// Builds a BVH of the baked faces from the device's `copy` of the scene. Returns nothing if the
/// host's builder should be waited for: because the faces are few, because memory is short, or
/// because they overlap so much that rays would crawl through a tree that cuts and drops none.
std::optional<QuickBvh> build_quick_bvh(const Scene& scene, const SceneView& copy,
                                        cudaStream_t stream, const std::stop_token& stop);

}  // namespace twinray::gpu
