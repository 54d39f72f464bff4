#pragma once

#include <cstdint>
#include <vector>

#include "core/bvh/ray.hpp"

namespace twinray {

struct FrameParams;

/// Some of a frame's camera rays, each tested against each of some of the scene's triangles by the
/// engine's own test, on all of its threads.
struct BruteForceSample {
    static constexpr std::size_t most_triangles = 16384;

    std::size_t rays = 0;
    std::size_t triangles = 0;
    /// The rays that hit one.
    std::size_t hits = 0;
    double seconds = 0;

    /// How long more of both would take at the same rate.
    [[nodiscard]] double seconds_for(std::uint64_t all_rays, std::size_t all_triangles) const {
        return seconds * (static_cast<double>(all_rays) / static_cast<double>(rays)) *
               (static_cast<double>(all_triangles) / static_cast<double>(triangles));
    }
};

/// Spread evenly over the picture.
std::vector<Ray<float>> sample_camera_rays(const FrameParams& frame, std::size_t count);

}  // namespace twinray
