#include "app/viewer/input/pilot.hpp"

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

Pilot::Pilot(Picker picker) : picker_(std::move(picker)) {
    navigator_.reset();
}

bool Pilot::take_steered() {
    return std::exchange(steered_, false);
}

void Pilot::reset() {
    navigator_.reset();
    light_ = standard_light;
    steered_ = true;
}

void Pilot::view_along(int axis) {
    steer();
    navigator_.view_along(axis);
}

void Pilot::fit(const Outline& outline, Size picture) {
    picture_ = picture;
    navigator_.fit(outline, picture);
}

std::optional<Command> Pilot::handle(const KeyEvent& event) {
    if (!event.down) {
        held_.erase(event.position);
        return std::nullopt;
    }
    const Key* key = find_key(event);
    if (key == nullptr) return std::nullopt;
    if (is_held(key->command.action)) {
        held_[event.position] = key->command;
        return std::nullopt;
    }
    if (event.repeat && key->command.action != Action::step_threads) return std::nullopt;
    return key->command;
}

void Pilot::handle(const ButtonEvent& event) {
    pointer_ = event.position;
    if (!event.down) {
        if (dragging_ == event.button) dragging_.reset();
    } else if (event.button == Button::left && event.clicks == 2) {
        const Probe ray = ray_under_pointer();
        if (const auto distance = picker_(ray)) {
            steer();
            navigator_.centre_on(ray.origin + ray.direction * *distance);
        }
    } else {
        dragging_ = event.button;
    }
}

void Pilot::handle(const MotionEvent& event) {
    const glm::vec2 drag = (event.position - std::exchange(pointer_, event.position)) /
                           static_cast<float>(picture_.height);
    if (!dragging_ || drag == glm::vec2(0)) return;
    steer();
    if (dragging_ == Button::right) {
        navigator_.look(glm::vec2(drag.x, -drag.y) * look_per_drag);
    } else if (dragging_ == Button::middle || hurrying()) {
        navigator_.pan(drag);
    } else {
        navigator_.orbit(glm::vec2(-drag.x, drag.y) * orbit_per_drag);
    }
}

void Pilot::handle(const WheelEvent& event) {
    const Probe ray = ray_under_pointer();
    const float distance = picker_(ray).value_or(glm::distance(camera().eye, camera().target));
    steered_ = true;
    navigator_.zoom(std::pow(zoom_per_step, event.steps), ray.origin + ray.direction * distance);
}

void Pilot::release_all() {
    held_.clear();
    dragging_.reset();
}

void Pilot::advance(float seconds) {
    for (const auto& [position, command] : held_) apply(command, seconds);
    if (spinning_) navigator_.orbit({spin_speed * seconds, 0});
    navigator_.advance(seconds);
}

void Pilot::apply(Command command, float seconds) {
    const float amount = static_cast<float>(command.value) * seconds;
    const float step = amount * fly_speed * (hurrying() ? hurry_factor : 1);
    const float angle = amount * turn_speed;
    const auto move_light = [this](glm::vec2 angles) {
        Polar place = Polar::of(light_);
        place.turn(angles);
        light_ = place.offset();
    };
    switch (command.action) {
        case Action::fly_forward: navigator_.fly({0, 0, step}); break;
        case Action::fly_right: navigator_.fly({step, 0, 0}); break;
        case Action::fly_up: navigator_.fly({0, step, 0}); break;
        case Action::look_right: navigator_.look({angle, 0}); break;
        case Action::look_up: navigator_.look({0, angle}); break;
        case Action::turn_light: move_light({angle, 0}); return;
        case Action::raise_light: move_light({0, angle}); return;
        default: return;
    }
    steer();
}

void Pilot::steer() {
    spinning_ = false;
    steered_ = true;
}

bool Pilot::hurrying() const {
    return std::ranges::any_of(held_,
                               [](const auto& key) { return key.second.action == Action::hurry; });
}

Probe Pilot::ray_under_pointer() const {
    const glm::vec2 in_picture(std::fmod(pointer_.x, static_cast<float>(picture_.width)),
                               pointer_.y);
    return {camera().eye, direction_through(camera(), picture_, in_picture)};
}

}  // namespace twinray::viewer
