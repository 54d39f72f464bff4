#include "core/frame/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace twinray {

Camera standard_camera(int frame, int frames, float distance) {
    const double azimuth = glm::radians(360.0 * frame / frames);
    const double elevation = glm::radians(double{standard_elevation_degrees});
    const glm::dvec3 toward_eye(std::cos(elevation) * std::sin(azimuth), std::sin(elevation),
                                std::cos(elevation) * std::cos(azimuth));
    return {.eye = toward_eye * double{distance}};
}

SweptProfile::SweptProfile(glm::vec3 box_half_extent) : half_extent(box_half_extent) {
    radii.fill(std::hypot(half_extent.x, half_extent.z));
}

SweptProfile::SweptProfile(glm::vec3 box_half_extent, std::span<const glm::vec3> points)
    : half_extent(box_half_extent) {
    const float per_height = slices / (2 * half_extent.y + 1e-6F);
    for (const glm::vec3& point : points) {
        const glm::vec3 p = glm::clamp(point, -half_extent, half_extent);
        float& squared =
            radii[std::min(static_cast<int>((p.y + half_extent.y) * per_height), slices - 1)];
        squared = std::max(squared, p.x * p.x + p.z * p.z);
    }
    for (float& radius : radii) radius = std::sqrt(radius);
}

float fitting_distance(const SweptProfile& profile, Size size) {
    constexpr float margin = 1.06F;
    const float elevation = glm::radians(standard_elevation_degrees);
    const glm::vec3 back(0, std::sin(elevation), std::cos(elevation));
    const glm::vec3 up(0, back.z, -back.y);
    const auto distance_for = [&](glm::vec3 side, float tan_half) {
        const glm::vec3 outward = back + side * (margin / tan_half);
        // Every disc must lie inside this side of the view.
        float distance = 0;
        const float half_slice = profile.half_extent.y / SweptProfile::slices;
        for (int i = 0; i < SweptProfile::slices; ++i) {
            const float height = static_cast<float>(2 * i + 1 - SweptProfile::slices) * half_slice;
            distance =
                std::max(distance, profile.radii[i] * std::hypot(outward.x, outward.z) +
                                       height * outward.y + half_slice * std::abs(outward.y));
        }
        return distance;
    };
    const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
    return std::max({distance_for(up, tan_half_view), distance_for(-up, tan_half_view),
                     distance_for({1, 0, 0}, tan_half_view * aspect)});
}

Camera first_view(const SweptProfile& profile, float distance) {
    // A flat model is less thick than this share of its shorter side.
    constexpr float flat = 0.25F;
    const glm::vec3 sides = profile.half_extent;
    const bool edge_on = sides.x < flat * std::min(sides.y, sides.z);
    return standard_camera(edge_on ? standard_frames / 4 : 0, standard_frames, distance);
}

PixelGrid pixel_grid(const Camera& camera, Size size) {
    const glm::dvec3 aim = glm::dvec3(camera.target) - glm::dvec3(camera.eye);
    const glm::dvec3 forward = aim == glm::dvec3(0) ? glm::dvec3(0, 0, -1) : glm::normalize(aim);
    const bool vertical = forward.x == 0 && forward.z == 0;
    const glm::dvec3 side =
        vertical ? glm::dvec3(1, 0, 0) : glm::normalize(glm::cross(forward, glm::dvec3(0, 1, 0)));
    const double pixel = 2.0 * tan_half_view / size.height;
    const glm::dvec3 right = side * pixel;
    const glm::dvec3 down = glm::cross(forward, side) * pixel;
    return {forward - right * (size.width / 2.0) - down * (size.height / 2.0), right, down};
}

glm::vec3 direction_through(const Camera& camera, Size size, glm::vec2 position) {
    const PixelGrid grid = pixel_grid(camera, size);
    return glm::normalize(grid.corner + grid.right * position.x + grid.down * position.y);
}

}  // namespace twinray
