#include "app/viewer/input/navigator.hpp"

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

Camera Navigator::camera() const {
    return {.eye = pose_.target + pose_.eye.offset(), .target = pose_.target};
}

void Navigator::reset(std::optional<float> distance) {
    place(first_view(outline_, distance.value_or(standard_distance)));
    fitting_ = !distance;
    fit(outline_, picture_);
}

void Navigator::place(const Camera& camera) {
    take_over();
    pose_ = {camera.target, Polar::of(camera.eye - camera.target)};
}

void Navigator::fit(const Outline& outline, Size picture) {
    outline_ = outline;
    picture_ = picture;
    if (fitting_) pose_.eye.distance = fitting_distance(outline, picture);
}

void Navigator::advance(float seconds) {
    if (!glide_) return;
    glide_->done += seconds / glide_seconds;
    const auto [from, to, done] = *glide_;
    const float share = glm::smoothstep(0.0F, 1.0F, done);
    pose_ = {glm::mix(from.target, to.target, share),
             {glm::mix(from.eye.azimuth, to.eye.azimuth, share),
              glm::mix(from.eye.elevation, to.eye.elevation, share),
              glm::mix(from.eye.distance, to.eye.distance, share)}};
    if (done >= 1) glide_.reset();
}

void Navigator::orbit(glm::vec2 angles) {
    glide_.reset();
    pose_.eye.turn(angles);
}

void Navigator::look(glm::vec2 angles) {
    take_over();
    const glm::vec3 eye = camera().eye;
    pose_.eye.turn(-angles);
    move_target(eye - pose_.eye.offset());
}

void Navigator::pan(glm::vec2 shift) {
    take_over();
    const glm::vec3 up = glm::cross(glm::normalize(pose_.eye.offset()), right());
    const float picture_height = 2 * tan_half_view * pose_.eye.distance;
    move_target(pose_.target + (up * shift.y - right() * shift.x) * picture_height);
}

void Navigator::fly(glm::vec3 step) {
    take_over();
    const glm::vec3 forward = -glm::normalize(pose_.eye.offset());
    move_target(pose_.target + right() * step.x + glm::vec3(0, step.y, 0) + forward * step.z);
}

void Navigator::zoom(float factor, glm::vec3 toward) {
    take_over();
    const float distance =
        std::clamp(pose_.eye.distance * factor, nearest, std::max(farthest, pose_.eye.distance));
    const float scale = distance / pose_.eye.distance;
    pose_.eye.distance = distance;
    move_target(toward + (pose_.target - toward) * scale);
}

void Navigator::centre_on(glm::vec3 point) {
    glide_to({point, Polar::of(camera().eye - point)});
}

void Navigator::view_along(int axis) {
    constexpr float margin = 1.1F;
    const float aspect = static_cast<float>(picture_.width) / static_cast<float>(picture_.height);
    const float across = outline_.half_extent[axis == 0 ? 2 : 0];
    const float high = outline_.half_extent[axis == 1 ? 2 : 1];
    glm::vec3 eye(0);
    eye[axis] =
        outline_.half_extent[axis] + margin * std::max(high, across / aspect) / tan_half_view;
    glide_to({glm::vec3(0), Polar::of(eye)});
}

void Navigator::take_over() {
    fitting_ = false;
    glide_.reset();
}

void Navigator::move_target(glm::vec3 target) {
    pose_.target = glm::clamp(target, -2 * farthest, 2 * farthest);
    // Precision falls with the distance from the origin.
    pose_.eye.distance = std::max(pose_.eye.distance, nearest * glm::length(pose_.target));
}

void Navigator::glide_to(Pose pose) {
    take_over();
    // Go the short way round.
    pose.eye.azimuth =
        pose_.eye.azimuth + std::remainder(pose.eye.azimuth - pose_.eye.azimuth, full_turn);
    glide_ = Glide{pose_, pose};
}

glm::vec3 Navigator::right() const {
    return {std::cos(pose_.eye.azimuth), 0, -std::sin(pose_.eye.azimuth)};
}

}  // namespace twinray::viewer
