#include "core/inspection/brute_force.hpp"

#include <cmath>
#include <numbers>

#include "core/shading/pixels.hpp"

namespace twinray {

std::vector<Ray<float>> sample_camera_rays(const FrameParams& frame, std::size_t count) {
    std::vector<Ray<float>> rays(count);
    for (std::size_t i = 0; i < count; ++i) {
        // A Fibonacci lattice.
        const double place = static_cast<double>(i) + 0.5;
        const double across = place * std::numbers::phi;
        const glm::vec2 position((across - std::floor(across)) * frame.size.width,
                                 place / static_cast<double>(count) * frame.size.height);
        rays[i] = camera_ray<float>(frame, position, true);
    }
    return rays;
}

}  // namespace twinray
