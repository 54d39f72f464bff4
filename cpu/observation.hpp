#pragma once

#include "core/inspection/test_log.hpp"
#include "core/inspection/work_map.hpp"

namespace twinray::cpu {

/// What a traversal notes down when it is watched.
struct Observation {
    LaneUse lanes = {};
    /// Null unless the tile's first ray is its only one, and is being followed.
    TestLog* log = nullptr;
};

}  // namespace twinray::cpu
