#include "app/viewer/camera/camera_controller.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

namespace twinray::viewer {
namespace {

// Per second.
constexpr float spin_speed = glm::radians(12.0F);
constexpr float turn_speed = glm::radians(60.0F);
constexpr float fly_speed = 0.6F;
constexpr float hurry_factor = 4;

// Per drag of the picture's height.
constexpr float orbit_per_drag = glm::radians(180.0F);
constexpr float look_per_drag = glm::radians(70.0F);

constexpr float zoom_per_step = 0.87F;

}  // namespace

CameraController::CameraController(Picker picker) : picker_(std::move(picker)) {
    orbit_.reset();
}

bool CameraController::take_steered() {
    return std::exchange(steered_, false);
}

void CameraController::reset() {
    orbit_.reset();
    light_ = standard_light;
    steered_ = true;
}

void CameraController::view_along(int axis) {
    steer();
    orbit_.view_along(axis);
}

void CameraController::fit(const SweptProfile& profile, Size picture) {
    picture_ = picture;
    orbit_.fit(profile, picture);
}

void CameraController::handle(const ButtonEvent& event) {
    pointer_ = event.position;
    if (!event.down) {
        if (dragging_ == event.button) dragging_.reset();
    } else if (event.button == Button::left && event.clicks == 2) {
        const PickRay ray = ray_under_pointer();
        if (const auto distance = picker_(ray)) {
            steer();
            orbit_.centre_on(ray.origin + ray.direction * *distance);
        }
    } else {
        dragging_ = event.button;
    }
}

void CameraController::handle(const MotionEvent& event) {
    const glm::vec2 drag = (event.position - std::exchange(pointer_, event.position)) /
                           static_cast<float>(picture_.height);
    if (!dragging_ || drag == glm::vec2(0)) return;
    steer();
    if (dragging_ == Button::right) {
        orbit_.look(glm::vec2(drag.x, -drag.y) * look_per_drag);
    } else if (dragging_ == Button::middle || hurrying()) {
        orbit_.pan(drag);
    } else {
        orbit_.orbit(glm::vec2(-drag.x, drag.y) * orbit_per_drag);
    }
}

void CameraController::handle(const WheelEvent& event) {
    const PickRay ray = ray_under_pointer();
    const float distance = picker_(ray).value_or(glm::distance(camera().eye, camera().target));
    steered_ = true;
    orbit_.zoom(std::pow(zoom_per_step, event.steps), ray.origin + ray.direction * distance);
}

void CameraController::release_all() {
    held_.clear();
    dragging_.reset();
}

void CameraController::advance(float seconds) {
    for (const auto& [position, motion] : held_) apply(motion, seconds);
    if (spinning_) orbit_.orbit({spin_speed * seconds, 0});
    orbit_.advance(seconds);
}

void CameraController::apply(Motion motion, float seconds) {
    const float amount = motion.sign * seconds;
    const float step = amount * fly_speed * (hurrying() ? hurry_factor : 1);
    const float angle = amount * turn_speed;
    const auto move_light = [this](glm::vec2 angles) {
        Polar place = Polar::of(light_);
        place.turn(angles);
        light_ = place.offset();
    };
    switch (motion.kind) {
        case Motion::forward: orbit_.fly({0, 0, step}); break;
        case Motion::right: orbit_.fly({step, 0, 0}); break;
        case Motion::up: orbit_.fly({0, step, 0}); break;
        case Motion::look_right: orbit_.look({angle, 0}); break;
        case Motion::look_up: orbit_.look({0, angle}); break;
        case Motion::turn_light: move_light({angle, 0}); return;
        case Motion::raise_light: move_light({0, angle}); return;
        default: return;
    }
    steer();
}

void CameraController::steer() {
    spinning_ = false;
    steered_ = true;
}

bool CameraController::hurrying() const {
    return std::ranges::any_of(held_,
                               [](const auto& key) { return key.second.kind == Motion::hurry; });
}

PickRay CameraController::ray_under_pointer() const {
    const glm::vec2 in_picture(std::fmod(pointer_.x, static_cast<float>(picture_.width)),
                               pointer_.y);
    return {camera().eye, direction_through(camera(), picture_, in_picture)};
}

}  // namespace twinray::viewer
