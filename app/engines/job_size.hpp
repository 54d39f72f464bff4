#pragma once

#include <cstddef>

#include "core/frame/request.hpp"

namespace twinray {

/// How much work some pictures are.
struct JobSize {
    /// The size, look, mode and threads of each.
    FrameRequest request;
    int frames = 1;
    /// For each pixel of a refined picture; otherwise 0.
    int samples = 0;
    /// Those that the scene stores.
    std::size_t triangles = 0;

    /// Whether the CPU would take longer over it than a GPU's driver takes to start and stop. It is
    /// estimated, not timed, so that one command always gets the same engine.
    [[nodiscard]] bool repays_a_device() const;
};

}  // namespace twinray
