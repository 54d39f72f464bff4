#include "core/frame/framing.hpp"

#include <algorithm>
#include <cmath>

namespace twinray {
namespace {

constexpr double margin = 1.06;

/// One axis of a picture, and for each of its two ends how far from the profile's centre an eye in
/// the middle must be to have the model inside that end.
struct Span {
    glm::dvec3 axis;
    /// The tangent of half the angle that the model may take.
    double slope;
    std::array<double, 2> distances;
};

std::array<Span, 2> spans_of(const SweptProfile& profile, const Camera& view, Size size, Fit fit) {
    const CameraAxes axes(view);
    const glm::dvec3 back = view.orthographic ? glm::dvec3(0) : -axes.forward;
    const auto span = [&](const glm::dvec3& axis, double slope) {
        return Span{
            axis,
            slope,
            {profile.support(back + axis / slope, fit), profile.support(back - axis / slope, fit)}};
    };
    const double slope = view.half_height() / margin;
    return {span(axes.right, slope * size.width / size.height), span(axes.down, slope)};
}

bool is_edge_on_from_front(const SweptProfile& profile) {
    // A flat model is less thick than this share of its shorter side.
    constexpr double flat = 0.25;
    const glm::dvec3 sides = profile.half_extent;
    return sides.x < flat * std::min(sides.y, sides.z);
}

Camera on_standard_orbit(int degrees, double distance, Camera lens) {
    lens.eye = standard_camera(degrees, 360, distance).eye;
    lens.target = glm::dvec3(0);
    return lens;
}

}  // namespace

SweptProfile::SweptProfile(glm::dvec3 box_centre, glm::dvec3 box_half_extent)
    : centre(box_centre), half_extent(box_half_extent) {
    const glm::dvec2 corner(half_extent.x, half_extent.z);
    slices_.fill({glm::length(corner), -corner, corner});
}

void SweptProfile::include(const glm::dvec3& point) {
    const glm::dvec3 p = point - centre;
    const double slack = 1e-6 * (half_extent.x + half_extent.y + half_extent.z) + 1e-300;
    if (any(greaterThan(glm::abs(p), half_extent + slack))) return;
    const double height = (p.y + half_extent.y + slack) / (2 * (half_extent.y + slack));
    Slice& slice = slices_[std::min(static_cast<int>(height * slices), slices - 1)];
    slice.low = {std::min(slice.low.x, p.x), std::min(slice.low.y, p.z)};
    slice.high = {std::max(slice.high.x, p.x), std::max(slice.high.y, p.z)};
    if (const double squared = p.x * p.x + p.z * p.z; squared > slice.radius * slice.radius)
        slice.radius = std::sqrt(squared);
}

double SweptProfile::support(const glm::dvec3& direction, Fit fit) const {
    const glm::dvec2 level(direction.x, direction.z);
    const double half_slice = half_extent.y / slices;
    double most = 0;
    for (int i = 0; i < slices; ++i) {
        const auto& [disc, low, high] = slices_[i];
        if (low.x > high.x) continue;
        double across = disc * glm::length(level);
        if (fit == Fit::standing) {
            const glm::dvec2 corner = glm::max(low * level, high * level);
            across = std::min(across, corner.x + corner.y);
        }
        const double height = (2 * i + 1 - slices) * half_slice;
        most = std::max(most, across + height * direction.y + half_slice * std::abs(direction.y));
    }
    return most;
}

double distance_to_fit(const SweptProfile& profile, const Camera& view, Size size, Fit fit) {
    const glm::dvec3 aside = view.target - profile.centre;
    double distance = 0;
    for (const auto& [axis, slope, distances] : spans_of(profile, view, size, fit)) {
        const double shift = glm::dot(aside, axis) / slope;
        distance = std::max({distance, distances[0] - shift, distances[1] + shift});
    }
    return distance + (view.orthographic ? 0 : glm::dot(aside, CameraAxes(view).forward));
}

double fitting_distance(const SweptProfile& profile, Size size, const Camera& lens) {
    Camera view = on_standard_orbit(0, 1, lens);
    view.eye += profile.centre;
    view.target += profile.centre;
    return distance_to_fit(profile, view, size, Fit::turning);
}

Camera framed(const SweptProfile& profile, const Camera& view, Size size, Fit fit) {
    const glm::dvec3 forward = CameraAxes(view).forward;
    glm::dvec3 aside(0);
    double distance = 1e-3 * profile.radius();
    for (const auto& [axis, slope, distances] : spans_of(profile, view, size, fit)) {
        aside += axis * (slope * (distances[0] - distances[1]) / 2);
        distance = std::max(distance, (distances[0] + distances[1]) / 2);
    }
    Camera camera = view;
    camera.target = profile.centre + aside;
    camera.eye = camera.target - forward * distance;
    if (fit == Fit::standing) return camera;
    // The target slides along the line of sight to the axis that the model turns about.
    const glm::dvec3 level(forward.x, 0, forward.z);
    const glm::dvec3 slide = forward * (-glm::dot(aside, level) / glm::dot(level, level));
    camera.target += slide;
    if (camera.orthographic) camera.eye += slide;
    return camera;
}

Camera first_view(const SweptProfile& profile, Size size, const Camera& lens, Fit fit) {
    constexpr int degrees = 35;
    const int azimuth = is_edge_on_from_front(profile) ? 90 - degrees : degrees;
    return framed(profile, on_standard_orbit(azimuth, 1, lens), size, fit);
}

Camera orbit_start(const SweptProfile& profile, double distance, const Camera& lens) {
    return on_standard_orbit(is_edge_on_from_front(profile) ? 90 : 0, distance, lens);
}

}  // namespace twinray
