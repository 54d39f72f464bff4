#include "app/viewer/camera/orbit_camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace twinray::viewer {
namespace {

constexpr float full_turn = glm::radians(360.0F);
constexpr float steepest = glm::radians(89.9F);
/// Any nearer, and single precision no longer tells which way the eye looks.
constexpr float nearest = 2e-3F;
constexpr float farthest = 200;
constexpr float glide_seconds = 0.3F;

}  // namespace

Polar Polar::of(glm::vec3 offset) {
    const float elevation = std::atan2(offset.y, std::hypot(offset.x, offset.z));
    return {std::atan2(offset.x, offset.z), std::clamp(elevation, -steepest, steepest),
            std::max(glm::length(offset), nearest)};
}

glm::vec3 Polar::offset() const {
    const float level = std::cos(elevation);
    return distance *
           glm::vec3(level * std::sin(azimuth), std::sin(elevation), level * std::cos(azimuth));
}

void Polar::turn(glm::vec2 angles) {
    azimuth = std::remainder(azimuth + angles.x, full_turn);
    elevation = std::clamp(elevation + angles.y, -steepest, steepest);
}

Camera OrbitCamera::camera() const {
    return {.eye = orbit_.target + orbit_.eye.offset(), .target = orbit_.target};
}

void OrbitCamera::reset(std::optional<float> distance) {
    place(first_view(profile_, distance.value_or(standard_distance)));
    fitting_ = !distance;
    fit(profile_, picture_);
}

void OrbitCamera::place(const Camera& camera) {
    take_over();
    orbit_ = {camera.target, Polar::of(camera.eye - camera.target)};
}

void OrbitCamera::fit(const SweptProfile& profile, Size picture) {
    profile_ = profile;
    picture_ = picture;
    if (fitting_) orbit_.eye.distance = fitting_distance(profile, picture);
}

void OrbitCamera::advance(float seconds) {
    if (!glide_) return;
    glide_->done += seconds / glide_seconds;
    const auto [from, to, done] = *glide_;
    const float share = glm::smoothstep(0.0F, 1.0F, done);
    orbit_ = {glm::mix(from.target, to.target, share),
              {glm::mix(from.eye.azimuth, to.eye.azimuth, share),
               glm::mix(from.eye.elevation, to.eye.elevation, share),
               glm::mix(from.eye.distance, to.eye.distance, share)}};
    if (done >= 1) glide_.reset();
}

void OrbitCamera::orbit(glm::vec2 angles) {
    glide_.reset();
    orbit_.eye.turn(angles);
}

void OrbitCamera::look(glm::vec2 angles) {
    take_over();
    const glm::vec3 eye = camera().eye;
    orbit_.eye.turn(-angles);
    move_target(eye - orbit_.eye.offset());
}

void OrbitCamera::pan(glm::vec2 shift) {
    take_over();
    const glm::vec3 up = glm::cross(glm::normalize(orbit_.eye.offset()), right());
    const float picture_height = 2 * tan_half_view * orbit_.eye.distance;
    move_target(orbit_.target + (up * shift.y - right() * shift.x) * picture_height);
}

void OrbitCamera::fly(glm::vec3 step) {
    take_over();
    const glm::vec3 forward = -glm::normalize(orbit_.eye.offset());
    move_target(orbit_.target + right() * step.x + glm::vec3(0, step.y, 0) + forward * step.z);
}

void OrbitCamera::zoom(float factor, glm::vec3 toward) {
    take_over();
    const float distance =
        std::clamp(orbit_.eye.distance * factor, nearest, std::max(farthest, orbit_.eye.distance));
    const float scale = distance / orbit_.eye.distance;
    orbit_.eye.distance = distance;
    move_target(toward + (orbit_.target - toward) * scale);
}

void OrbitCamera::centre_on(glm::vec3 point) {
    glide_to({point, Polar::of(camera().eye - point)});
}

void OrbitCamera::view_along(int axis) {
    constexpr float margin = 1.1F;
    const float aspect = static_cast<float>(picture_.width) / static_cast<float>(picture_.height);
    const float across = profile_.half_extent[axis == 0 ? 2 : 0];
    const float high = profile_.half_extent[axis == 1 ? 2 : 1];
    glm::vec3 eye(0);
    eye[axis] =
        profile_.half_extent[axis] + margin * std::max(high, across / aspect) / tan_half_view;
    glide_to({glm::vec3(0), Polar::of(eye)});
}

void OrbitCamera::take_over() {
    fitting_ = false;
    glide_.reset();
}

void OrbitCamera::move_target(glm::vec3 target) {
    orbit_.target = glm::clamp(target, -2 * farthest, 2 * farthest);
    // Precision falls with the distance from the origin.
    orbit_.eye.distance = std::max(orbit_.eye.distance, nearest * glm::length(orbit_.target));
}

void OrbitCamera::glide_to(Orbit orbit) {
    take_over();
    // Go the short way round.
    orbit.eye.azimuth =
        orbit_.eye.azimuth + std::remainder(orbit.eye.azimuth - orbit_.eye.azimuth, full_turn);
    glide_ = Glide{orbit_, orbit};
}

glm::vec3 OrbitCamera::right() const {
    return {std::cos(orbit_.eye.azimuth), 0, -std::sin(orbit_.eye.azimuth)};
}

}  // namespace twinray::viewer
