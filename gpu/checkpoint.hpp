#pragma once

#include "core/bvh/bvh.hpp"
#include "gpu/bvh_layout.hpp"

namespace twinray::gpu {

// A thread has only so many turns in a launch, so that none outlasts a display's watchdog. One that
// runs out starts its pixel again in a later launch, with a checkpoint: it reads its finished rays'
// hits from there, and takes its last ray up where it left off.

/// A ray's best hit so far.
struct BestHit {
    static constexpr std::uint32_t none = ~0U;

    float t_max;
    float u = 0;
    float v = 0;
    /// As a signed number, `none` is below every rank.
    std::uint32_t rank = none;
    std::uint32_t transform = 0;
    int tests = 0;

    [[nodiscard]] TWINRAY_SHARED bool found() const { return rank != none; }
};

inline constexpr int stack_size = max_bvh_depth + 4;

/// A walk down one level's BVH that is not finished.
struct SuspendedWalk {
    /// 0 if there is none. The next link to visit is first.
    int depth;

    BestHit best;
    std::array<Link, stack_size> stack;
};

/// One thread's. It is all zero before the first launch.
struct Checkpoint {
    /// The number of the ray that was being traced.
    unsigned frontier;
    /// Later rays before the frontier are traced again.
    std::array<Hit<float>, 40> hits;
    /// The TLAS's, and the BLAS's.
    std::array<SuspendedWalk, 2> walks;
};

}  // namespace twinray::gpu
