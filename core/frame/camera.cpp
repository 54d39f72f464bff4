#include "core/frame/camera.hpp"

#include <algorithm>
#include <cmath>

namespace twinray {
namespace {

/// A pixel's width at distance 1.
double pixel_angle(const Camera& camera, Size size) {
    return 2 * camera.half_height() / size.height;
}

}  // namespace

Camera standard_camera(int frame, int frames, double distance) {
    const double azimuth = glm::radians(360.0 * frame / frames);
    const double elevation = glm::radians(standard_elevation_degrees);
    const glm::dvec3 toward_eye(std::cos(elevation) * std::sin(azimuth), std::sin(elevation),
                                std::cos(elevation) * std::cos(azimuth));
    return {.eye = toward_eye * distance};
}

SweptProfile::SweptProfile(glm::dvec3 box_centre, glm::dvec3 box_half_extent)
    : centre(box_centre), half_extent(box_half_extent) {
    radii.fill(std::hypot(half_extent.x, half_extent.z));
}

void SweptProfile::include(const glm::dvec3& point) {
    const glm::dvec3 p = point - centre;
    const double slack = 1e-6 * (half_extent.x + half_extent.y + half_extent.z);
    if (any(greaterThan(glm::abs(p), half_extent + slack))) return;
    const double height = (p.y + half_extent.y + slack) / (2 * (half_extent.y + slack));
    double& disc = radii[std::min(static_cast<int>(height * slices), slices - 1)];
    if (const double squared = p.x * p.x + p.z * p.z; squared > disc * disc)
        disc = std::sqrt(squared);
}

double fitting_distance(const SweptProfile& profile, Size size, const Camera& lens) {
    constexpr double margin = 1.06;
    const double elevation = glm::radians(standard_elevation_degrees);
    const glm::dvec3 back(0, std::sin(elevation), std::cos(elevation));
    const glm::dvec3 up(0, back.z, -back.y);
    const auto distance_for = [&](glm::dvec3 side, double half_side) {
        const glm::dvec3 outward =
            (lens.orthographic ? glm::dvec3(0) : back) + side * (margin / half_side);
        // Every disc must lie inside this side of the view.
        double distance = 0;
        const double half_slice = profile.half_extent.y / SweptProfile::slices;
        for (int i = 0; i < SweptProfile::slices; ++i) {
            const double height = (2 * i + 1 - SweptProfile::slices) * half_slice;
            distance =
                std::max(distance, profile.radii[i] * std::hypot(outward.x, outward.z) +
                                       height * outward.y + half_slice * std::abs(outward.y));
        }
        return distance;
    };
    const double half_height = lens.half_height();
    return std::max({distance_for(up, half_height), distance_for(-up, half_height),
                     distance_for({1, 0, 0}, half_height * size.width / size.height)});
}

Camera first_view(const SweptProfile& profile, double distance) {
    // A flat model is less thick than this share of its shorter side.
    constexpr double flat = 0.25;
    const glm::dvec3 sides = profile.half_extent;
    const bool edge_on = sides.x < flat * std::min(sides.y, sides.z);
    const Camera view =
        standard_camera(edge_on ? standard_frames / 4 : 0, standard_frames, distance);
    return {view.eye + profile.centre, profile.centre};
}

CameraAxes::CameraAxes(const Camera& camera) {
    const glm::dvec3 aim = camera.target - camera.eye;
    forward = aim == glm::dvec3(0) ? glm::dvec3(0, 0, -1) : glm::normalize(aim);
    const bool vertical = forward.x == 0 && forward.z == 0;
    const glm::dvec3 level =
        vertical ? glm::dvec3(1, 0, 0) : glm::normalize(glm::cross(forward, glm::dvec3(0, 1, 0)));
    const double roll = glm::radians(camera.roll);
    right = level * std::cos(roll) + glm::cross(forward, level) * std::sin(roll);
    down = glm::cross(forward, right);
}

PickRay ray_through(const Camera& camera, Size size, glm::dvec2 position) {
    const CameraAxes axes(camera);
    const glm::dvec2 aside =
        (position - glm::dvec2(size.width, size.height) / 2.0) * pixel_angle(camera, size);
    const glm::dvec3 offset = axes.right * aside.x + axes.down * aside.y;
    if (camera.orthographic) return {camera.eye + offset * camera.distance(), axes.forward};
    return {camera.eye, glm::normalize(axes.forward + offset)};
}

glm::dvec3 project(const Camera& camera, Size size, const glm::dvec3& point) {
    const CameraAxes axes(camera);
    const glm::dvec3 offset = point - camera.eye;
    const double depth = glm::dot(offset, axes.forward);
    const double pixel =
        pixel_angle(camera, size) * (camera.orthographic ? camera.distance() : depth);
    return {glm::dot(offset, axes.right) / pixel + size.width / 2.0,
            glm::dot(offset, axes.down) / pixel + size.height / 2.0, depth};
}

}  // namespace twinray
