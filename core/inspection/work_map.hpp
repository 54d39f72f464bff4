#pragma once

#include <cstdint>
#include <vector>

#include "core/frame/image.hpp"

namespace twinray {

/// The lanes of the instructions that tested boxes and triangles.
struct LaneUse {
    std::uint64_t issued = 0;
    /// Those that had a ray, and something to test it against.
    std::uint64_t used = 0;

    /// From 0 to 1; 0 if nothing was tested.
    [[nodiscard]] double share() const {
        return issued == 0 ? 0 : static_cast<double>(used) / static_cast<double>(issued);
    }
};

/// A CPU thread's block, or a CUDA warp's tile.
struct WorkCell {
    /// The thread or the multiprocessor that drew it, from 0.
    int worker = 0;
    float microseconds = 0;
    LaneUse lanes;
};

/// How the tracing of a frame was shared out.
struct WorkMap {
    Size picture;
    Size cell;
    /// Of a SIMD register or a warp.
    int lanes = 0;
    /// Threads or multiprocessors.
    int workers = 0;
    /// Row by row. Those at the right and the bottom may reach past the picture.
    std::vector<WorkCell> cells = {};

    [[nodiscard]] Size grid() const {
        return {pieces_to_cover(picture.width, cell.width),
                pieces_to_cover(picture.height, cell.height)};
    }

    [[nodiscard]] LaneUse lane_use() const {
        LaneUse all;
        for (const WorkCell& each : cells) {
            all.issued += each.lanes.issued;
            all.used += each.lanes.used;
        }
        return all;
    }
};

}  // namespace twinray
