#pragma once

// How a frame is shared out between warps and launches.
//
// A warp draws one tile, and 32 tiles make a region. A frame lasts until its slowest warp ends, so
// the regions that were slowest in the last frame start first. A warp that starts after the
// launch's budget leaves its tile for another launch, so none can outlast a display's watchdog.

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/lanes/lanes.hpp"

#include "core/frame/image.hpp"

namespace twinray::gpu {

inline constexpr int tile_columns = 8;
inline constexpr int tile_rows = 4;
inline constexpr int region_side = 32;
inline constexpr int tiles_per_region = region_side * region_side / (tile_columns * tile_rows);

/// The most tiles that one warp takes, when it traces paths.
inline constexpr int longest_run = 8;

/// A tile's place in its region. A block's tiles make a square of two by two.
TWINRAY_SHARED glm::ivec2 tile_in_region(int tile) {
    return glm::ivec2(tile / 2 % 4, tile % 2 + tile / 8 * 2) * glm::ivec2(tile_columns, tile_rows);
}

/// How long a launch starts new tiles.
inline constexpr unsigned launch_budget_ns = 20'000'000;

/// What a region's warps note down. It is zero between frames.
struct alignas(16) RegionRecord {
    std::uint32_t rays;
    std::uint32_t slowest_warp_cycles;
    /// One bit for each tile that is left for another launch.
    std::uint32_t waiting_tiles;
    /// Likewise for those that need checkpoints.
    std::uint32_t suspended_tiles;
};

/// What a watched warp notes down for each of its tiles. It starts as zero, and adds up over
/// launches.
struct WarpRecord {
    unsigned cycles;
    unsigned multiprocessor;
    /// The warp's tests of a node or a pair of triangles, and the sum of their active lanes.
    unsigned tests;
    unsigned active_lanes;
};

struct WarpWatch {
    /// One for each tile of each region, in the order of their numbers. Null in ordinary frames.
    WarpRecord* records = nullptr;
    /// Counting takes the slowest kernel, whose times are not those of a frame.
    bool counts_lanes = false;
};

struct alignas(4) RegionPlace {
    std::uint16_t column;
    std::uint16_t row;
};

/// What a launch's warps share. It is zero between launches.
struct LaunchState {
    /// The device's clock when the first warps began to draw.
    unsigned start_ns;
};

/// What a launch did, in mapped host memory.
struct LaunchReport {
    unsigned long long rays;
    bool tiles_waiting;
    bool tiles_suspended;
    /// The review's number, which is written last.
    volatile unsigned review;
};

/// Pointers into device memory, but for the report.
struct Schedule {
    int regions_across;
    int regions;
    /// Row by row.
    RegionRecord* records;
    /// In the order in which they start.
    RegionPlace* order;
    LaunchState* state;
    LaunchReport* report;

    [[nodiscard]] constexpr RegionPlace place_of(int region) const {
        return {static_cast<std::uint16_t>(region % regions_across),
                static_cast<std::uint16_t>(region / regions_across)};
    }
};

}  // namespace twinray::gpu
