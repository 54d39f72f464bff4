#include "app/viewer/camera/camera_controller.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

namespace twinray::viewer {
namespace {

// Per second.
constexpr double spin_speed = glm::radians(12.0);
constexpr double turn_speed = glm::radians(60.0);
/// As a share of the distance to what is in view.
constexpr double fly_speed = 0.6;
constexpr double hurry_factor = 4;

// Per drag of the picture's height.
constexpr double orbit_per_drag = glm::radians(180.0);
constexpr double look_per_drag = glm::radians(70.0);

constexpr double zoom_per_step = 0.87;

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
        if (const auto distance = distance_along(ray)) {
            steer();
            orbit_.centre_on(ray.origin + ray.direction * *distance);
        }
    } else {
        dragging_ = event.button;
    }
}

void CameraController::handle(const MotionEvent& event) {
    const glm::dvec2 drag = glm::dvec2(event.position - std::exchange(pointer_, event.position)) /
                            static_cast<double>(picture_.height);
    if (!dragging_ || drag == glm::dvec2(0)) return;
    steer();
    if (dragging_ == Button::right) {
        orbit_.look(glm::dvec2(drag.x, -drag.y) * look_per_drag);
    } else if (dragging_ == Button::middle || hurrying()) {
        orbit_.pan(drag);
    } else {
        orbit_.orbit(glm::dvec2(-drag.x, drag.y) * orbit_per_drag);
    }
}

void CameraController::handle(const WheelEvent& event) {
    const PickRay ray = ray_under_pointer();
    const double distance = distance_along(ray).value_or(camera().distance());
    steered_ = true;
    orbit_.zoom(std::pow(zoom_per_step, event.steps), ray.origin + ray.direction * distance);
}

void CameraController::release_all() {
    held_.clear();
    dragging_.reset();
}

void CameraController::advance(double seconds) {
    pace_flight(seconds);
    for (const auto& [position, motion] : held_) apply(motion, seconds);
    if (spinning_) orbit_.orbit({spin_speed * seconds, 0});
    orbit_.advance(seconds);
}

void CameraController::apply(Motion motion, double seconds) {
    const double amount = motion.sign * seconds;
    const double distance = pace_ ? pace_->distance : camera().distance();
    const double step = amount * fly_speed * distance * (hurrying() ? hurry_factor : 1);
    const double angle = amount * turn_speed;
    const auto move_light = [this](glm::dvec2 angles) {
        light_ = Polar::of(light_).turned(angles).offset();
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
    return ray_through(camera(), picture_, in_picture);
}

std::optional<double> CameraController::distance_along(const PickRay& ray) const {
    const std::vector<PickHit> hits = picker_({&ray, 1});
    return hits.empty() ? std::nullopt : std::optional(hits.front().distance);
}

/// The median over the middle of the picture, or the target's if nothing is there.
double CameraController::distance_to_view() const {
    std::vector<PickRay> rays;
    for (const double y : {0.4, 0.5, 0.6}) {
        for (const double x : {0.4, 0.5, 0.6}) {
            rays.push_back(
                ray_through(camera(), picture_, {x * picture_.width, y * picture_.height}));
        }
    }
    std::vector<PickHit> hits = picker_(rays);
    std::ranges::sort(hits, {}, &PickHit::distance);
    return hits.empty() ? camera().distance() : hits[hits.size() / 2].distance;
}

void CameraController::pace_flight(double seconds) {
    constexpr double measuring_interval = 0.1;
    constexpr double slowest_share = 0.25;
    if (std::ranges::none_of(held_, [](const auto& key) { return key.second.flies(); })) {
        return pace_.reset();
    }
    if (pace_ && (pace_->seconds_since_measured += seconds) < measuring_interval) return;
    const double distance = distance_to_view();
    const double least = pace_ ? pace_->least_distance : slowest_share * distance;
    pace_ = Pace{std::max(distance, least), least};
    // Orbiting and panning then suit the place that the flight has come to.
    orbit_.set_target_distance(pace_->distance);
}

}  // namespace twinray::viewer
