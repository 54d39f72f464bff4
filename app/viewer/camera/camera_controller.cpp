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
/// In eye heights.
constexpr double walk_speed = 0.9;
constexpr double hurry_factor = 4;
constexpr double slow_factor = 0.2;

// Per drag of the picture's height.
constexpr double orbit_per_drag = glm::radians(180.0);
constexpr double look_per_drag = glm::radians(70.0);

constexpr double zoom_per_step = 0.87;

}  // namespace

CameraController::CameraController(Picker picker) : picker_(std::move(picker)) {
    orbit_.reset();
}

glm::vec3 CameraController::turned(glm::vec3 light, double angle) {
    return angle == 0 ? light : glm::vec3(Polar::of(light).turned({angle, 0}).offset());
}

double CameraController::carried_angle() const {
    return carries_light_ ? Polar::of(camera().eye - camera().target).azimuth : 0;
}

void CameraController::set_carries_light(bool on) {
    if (on == carries_light_) return;
    on ? reset_light() : void(light_ = light());
    carries_light_ = on;
}

bool CameraController::take_steered() {
    return std::exchange(steered_, false);
}

void CameraController::place(const Camera& camera) {
    stop_walking();
    shows_plan_ = false;
    orbit_.place(camera);
}

void CameraController::set_lens(const Camera& lens) {
    shows_plan_ = shows_plan_ && lens.orthographic;
    if (lens.orthographic) stop_walking();
    orbit_.set_lens(lens);
}

void CameraController::leave_plan() {
    Camera lens = camera();
    lens.orthographic = false;
    if (shows_plan_) set_lens(lens);
}

void CameraController::reset() {
    stop_walking();
    orbit_.reset();
    reset_light();
    steered_ = true;
}

void CameraController::view_from(glm::dvec3 side) {
    steer();
    stop_walking();
    Camera lens = camera();
    const bool starts_plan = side.y > 0.999 && !lens.orthographic;
    lens.orthographic |= starts_plan;
    lens.roll = 0;
    set_lens(lens);
    shows_plan_ |= starts_plan;
    orbit_.frame(profile_, side);
}

void CameraController::frame(const SweptProfile& profile) {
    steer();
    stop_walking();
    orbit_.frame(profile, camera().eye - camera().target);
}

bool CameraController::stand_at(const PickHit& hit, double eye_height) {
    std::optional<Walker> walker = Walker::standing_at(hit, eye_height, picker_);
    if (!walker) return false;
    const Polar behind{Polar::of(camera().eye - camera().target).azimuth, 0, eye_height};
    steer();
    place({walker->eye(), walker->eye() - behind.offset(), camera().field_of_view});
    walker_ = std::move(walker);
    return true;
}

void CameraController::fit(const SweptProfile& profile, Size picture, int gap) {
    profile_ = profile;
    picture_ = picture;
    gap_ = gap;
    orbit_.fit(profile, picture);
}

void CameraController::handle(const ButtonEvent& event) {
    pointer_ = event.position;
    if (!event.down) {
        if (dragging_ == event.button) dragging_.reset();
    } else if (event.button == Button::left && event.clicks == 2 && !walker_) {
        if (const auto point = point_under_pointer()) {
            steer();
            orbit_.centre_on(*point);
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
    if (dragging_ == Button::right || walker_) {
        leave_plan();
        orbit_.look(glm::dvec2(drag.x, -drag.y) * look_per_drag);
    } else if (dragging_ == Button::middle || holds(Motion::hurry)) {
        orbit_.pan(drag);
    } else {
        leave_plan();
        orbit_.orbit(glm::dvec2(-drag.x, drag.y) * orbit_per_drag);
    }
}

void CameraController::handle(const WheelEvent& event) {
    constexpr double walking_seconds_per_step = 0.2;
    steered_ = true;
    if (walker_) return fly(Motion::forward, event.steps * walking_seconds_per_step);
    const PickRay ray = ray_under_pointer();
    const double to_target = glm::dot(camera().target - ray.origin, CameraAxes(camera()).forward);
    orbit_.zoom(std::pow(zoom_per_step, event.steps),
                point_under_pointer().value_or(ray.origin + ray.direction * to_target));
}

void CameraController::release_all() {
    held_.clear();
    dragging_.reset();
}

void CameraController::advance(double seconds) {
    pace_flight(seconds);
    for (const auto& [position, motion] : held_) apply(motion, seconds);
    if (walker_) {
        walker_->advance(seconds);
        orbit_.move_eye_to(walker_->eye());
    }
    if (spinning_)
        walker_ ? orbit_.look({spin_speed * seconds, 0}) : orbit_.spin(spin_speed * seconds);
    orbit_.advance(seconds);
}

void CameraController::apply(Motion motion, double seconds) {
    const double amount = motion.sign * seconds * (holds(Motion::slow) ? slow_factor : 1);
    const double angle = amount * turn_speed;
    const auto move_light = [this](glm::dvec2 angles) {
        light_ = Polar::of(light_).turned(angles).offset();
    };
    switch (motion.kind) {
        case Motion::forward:
        case Motion::right:
        case Motion::up:
            fly(motion.kind, amount * (holds(Motion::hurry) ? hurry_factor : 1));
            break;
        case Motion::look_right:
        case Motion::look_up:
            leave_plan();
            orbit_.look(motion.kind == Motion::look_up ? glm::dvec2(0, angle)
                                                       : glm::dvec2(angle, 0));
            break;
        case Motion::turn_light: move_light({angle, 0}); return;
        case Motion::raise_light: move_light({0, angle}); return;
        default: return;
    }
    steer();
}

/// Backward for a negative time.
void CameraController::fly(Motion::Kind kind, double seconds) {
    const glm::dvec3 axis(kind == Motion::right, kind == Motion::up, kind == Motion::forward);
    if (walker_ && kind == Motion::up) return walker_->scale(std::exp2(seconds / 2));
    if (walker_) {
        const glm::dvec3 right = CameraAxes(camera()).right;
        const glm::dvec3 way =
            kind == Motion::right ? right : glm::cross(glm::dvec3(0, 1, 0), right);
        return walker_->walk(way * (seconds * walk_speed * walker_->eye_height()));
    }
    // Without perspective, nothing would come closer.
    if (camera().orthographic && kind == Motion::forward)
        return orbit_.zoom(std::exp(-seconds * fly_speed), camera().target);
    const bool is_paced = pace_ && !camera().orthographic;
    orbit_.fly(axis * (seconds * fly_speed * (is_paced ? pace_->distance : camera().distance())));
}

void CameraController::steer() {
    spinning_ = false;
    steered_ = true;
}

bool CameraController::holds(Motion::Kind kind) const {
    return std::ranges::any_of(held_, [kind](const auto& key) { return key.second.kind == kind; });
}

glm::dvec2 CameraController::pointer() const {
    return {std::fmod(pointer_.x, picture_.width + gap_), pointer_.y};
}

std::optional<glm::dvec3> CameraController::point_under_pointer() const {
    const PickRay ray = ray_under_pointer();
    const std::vector<PickHit> hits = picker_({&ray, 1});
    if (hits.empty()) return std::nullopt;
    return ray.origin + ray.direction * hits.front().distance;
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
    if (walker_ ||
        std::ranges::none_of(held_, [](const auto& key) { return key.second.flies(); })) {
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
