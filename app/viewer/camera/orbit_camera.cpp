#include "app/viewer/camera/orbit_camera.hpp"

#include <algorithm>
#include <cmath>

#include <utility>
#include "app/flights/camera_path.hpp"

namespace twinray::viewer {
namespace {

constexpr double full_turn = glm::radians(360.0);
constexpr double steepest = glm::radians(89.9999);
constexpr double farthest = 200;
constexpr double glide_seconds = 0.3;

}  // namespace

Polar Polar::of(glm::dvec3 offset) {
    const double level = std::hypot(offset.x, offset.z);
    return {level > 0 ? std::atan2(offset.x, offset.z) : 0, std::atan2(offset.y, level),
            glm::length(offset)};
}

glm::dvec3 Polar::offset() const {
    const double level = std::cos(elevation);
    return distance *
           glm::dvec3(level * std::sin(azimuth), std::sin(elevation), level * std::cos(azimuth));
}

Polar Polar::turned(glm::dvec2 angles) const {
    return {azimuth + angles.x, std::clamp(elevation + angles.y, -steepest, steepest), distance};
}

void OrbitCamera::reset(std::optional<double> distance) {
    take_over();
    fits_ = !distance;
    const Camera view =
        distance ? orbit_start(profile_, *distance) : first_view(profile_, picture_, camera_);
    move_to(view.eye, view.target);
    if (closeness_ < 1) refit();
}

void OrbitCamera::set_closeness(double share) {
    if (std::exchange(closeness_, share) != share) refit();
}

void OrbitCamera::place(const Camera& camera) {
    take_over();
    camera_ = camera;
}

void OrbitCamera::set_lens(const Camera& lens) {
    camera_ = {camera_.eye, camera_.target, lens.field_of_view, lens.orthographic, lens.roll};
    refit();
}

void OrbitCamera::fit(const SweptProfile& profile, Size picture) {
    if (picture == picture_ && profile.centre == profile_.centre &&
        profile.half_extent == profile_.half_extent)
        return;
    profile_ = profile;
    picture_ = picture;
    refit();
}

void OrbitCamera::refit() {
    if (!fits_) return;
    const Camera view = framed(profile_, camera_, picture_);
    move_to(glm::mix(view.target, view.eye, closeness_), view.target);
}

void OrbitCamera::advance(double seconds) {
    if (!glide_) return;
    glide_->done += seconds / glide_seconds;
    const auto [from, to, done] = *glide_;
    const double share = glm::smoothstep(0.0, 1.0, done);
    const glm::dvec3 target = glm::mix(from.target, to.target, share);
    const Polar eye{glm::mix(from.eye.azimuth, to.eye.azimuth, share),
                    glm::mix(from.eye.elevation, to.eye.elevation, share),
                    glm::mix(from.eye.distance, to.eye.distance, share)};
    move_to(target + eye.offset(), target);
    if (done >= 1) glide_.reset();
}

void OrbitCamera::orbit(glm::dvec2 angles) {
    glide_.reset();
    move_to(camera_.target + arm().turned(angles).offset(), camera_.target);
}

void OrbitCamera::spin(double angle) {
    orbit({angle, 0});
    if (!fits_) return;
    const Camera view = framed(profile_, camera_, picture_);
    const double distance = std::max(closeness_ * view.distance(), camera_.distance());
    move_to(view.target - CameraAxes(view).forward * distance, view.target);
}

void OrbitCamera::look(glm::dvec2 angles) {
    take_over();
    move_to(camera_.eye, camera_.eye - arm().turned(-angles).offset());
}

void OrbitCamera::pan(glm::dvec2 shift) {
    const CameraAxes axes(camera_);

    shift_by((axes.right * shift.x + axes.down * shift.y) * -camera_.height());
}

void OrbitCamera::fly(glm::dvec3 step) {
    const CameraAxes axes(camera_);
    shift_by(axes.right * step.x + glm::dvec3(0, step.y, 0) + axes.forward * step.z);
}

void OrbitCamera::move_eye_to(glm::dvec3 eye) {
    if (eye == camera_.eye) return;
    take_over();
    move_to(eye, camera_.target + (eye - camera_.eye));
}

void OrbitCamera::set_target_distance(double distance) {
    if (camera_.orthographic) return;
    take_over();
    move_to(camera_.eye,
            camera_.eye + CameraAxes(camera_).forward * std::max(distance, least_distance()));
}

void OrbitCamera::zoom(double factor, glm::dvec3 toward) {
    take_over();
    const double distance = camera_.distance();
    const double scale = std::clamp(factor, std::min(least_distance() / distance, 1.0),
                                    std::max(farthest / distance, 1.0));
    move_to(toward + (camera_.eye - toward) * scale, toward + (camera_.target - toward) * scale);
}

void OrbitCamera::centre_on(glm::dvec3 point) {
    // Turning the head to a point would spin a view from above, and skew a plan.
    constexpr double steep = glm::radians(60.0);
    Polar eye = arm();
    if (!camera_.orthographic && std::abs(eye.elevation) < steep) {
        eye = Polar::of(camera_.eye - point);
    } else if (!camera_.orthographic) {
        eye.distance =
            std::max(glm::dot(point - camera_.eye, CameraAxes(camera_).forward), least_distance());
    }
    glide_to({point, eye});
}

void OrbitCamera::frame(const SweptProfile& profile, glm::dvec3 side) {
    Camera from = camera_;
    from.eye = side;
    from.target = glm::dvec3(0);
    const Camera view = framed(profile, from, picture_);
    Polar eye = Polar::of(side);
    eye.distance = view.distance();
    glide_to({view.target, eye});
}

/// Any nearer to its target, and doubles no longer tell to a pixel which way the eye looks.
double OrbitCamera::least_distance() const {
    return 1e-12 * (glm::length(camera_.target) + profile_.radius());
}

void OrbitCamera::take_over() {
    fits_ = false;
    glide_.reset();
}

/// Goes nowhere that options and paths cannot name.
void OrbitCamera::move_to(glm::dvec3 eye, glm::dvec3 target) {
    if (!within_max_coordinate(eye) || !within_max_coordinate(target) || eye == target) return;
    camera_.eye = eye;
    camera_.target = target;
}

void OrbitCamera::shift_by(glm::dvec3 step) {
    take_over();
    move_to(camera_.eye + step, camera_.target + step);
}

void OrbitCamera::glide_to(Orbit orbit) {
    take_over();
    const Polar from = arm();
    // Stay off the poles, and go the short way round.
    orbit.eye = orbit.eye.turned({0, 0});
    orbit.eye.azimuth = from.azimuth + std::remainder(orbit.eye.azimuth - from.azimuth, full_turn);
    glide_ = Glide{{camera_.target, from}, orbit};
}

}  // namespace twinray::viewer
