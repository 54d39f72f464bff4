#pragma once

#include <glm/vec2.hpp>
#include <stop_token>
#include <vector>

namespace twinray {

struct BruteForceSample;
struct FollowedRay;
struct TreeOutline;
struct WorkMap;

/// Looks into how an engine traces one frame, through the engine's own tree and traversal code.
class Inspector {
public:
    virtual ~Inspector() = default;

    /// The rays of a pixel's first sample, in the order in which they are traced. Each goes down
    /// the tree alone, as in the heat map.
    virtual std::vector<FollowedRay> follow(glm::ivec2 pixel) = 0;

    virtual TreeOutline outline_tree() = 0;

    /// Traces the frame twice, out of sight: once to count lanes, and once with the kernels that
    /// draw it, to time them. Throws `Cancelled` soon after `stop`.
    virtual WorkMap map_work(const std::stop_token& stop) = 0;

    /// Takes a few milliseconds, however large the scene is.
    virtual BruteForceSample test_without_tree() = 0;
};

}  // namespace twinray
