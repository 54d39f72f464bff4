#include "core/frame/camera.hpp"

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
    // In model radii: more than a clip or an explosion takes a part from the centre.
    constexpr double behind = 16;
    if (camera.orthographic) {
        return {camera.eye + offset * camera.distance() -
                    axes.forward * (glm::length(camera.eye) + behind),
                axes.forward};
    }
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
