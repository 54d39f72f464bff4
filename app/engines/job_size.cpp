#include "app/engines/job_size.hpp"

#include <algorithm>

#include "app/engines/history.hpp"

namespace twinray {
namespace {

constexpr double driver_seconds = 0.35;

// What one core of today takes over an ordinary model.
constexpr double seconds_per_triangle = 400e-9;
constexpr double seconds_per_classic_pixel = 40e-9;
constexpr double seconds_per_studio_pixel = 80e-9;
/// For occlusion, and for each sample of a refined picture.
constexpr double seconds_per_scattered_pixel = 200e-9;

/// Building a tree is limited by memory, and gains little from more.
constexpr int most_building_threads = 4;

double seconds_per_pixel(const FrameRequest& request, int samples) {
    if (samples > 0) return samples * seconds_per_scattered_pixel;
    if (request.mode == Mode::occlusion) return seconds_per_scattered_pixel;
    const int rays = request.mode == Mode::supersampled ? 4 : 1;
    if (keeps_history(request)) return rays * seconds_per_scattered_pixel;
    return rays * (request.is_studio() ? seconds_per_studio_pixel : seconds_per_classic_pixel);
}

}  // namespace

bool JobSize::repays_a_device() const {
    const int threads = std::max(request.threads, 1);
    const double building = static_cast<double>(triangles) * seconds_per_triangle /
                            std::min(threads, most_building_threads);
    const double pixels = static_cast<double>(request.size.area()) * frames;
    return building + pixels * seconds_per_pixel(request, samples) / threads > driver_seconds;
}

}  // namespace twinray
