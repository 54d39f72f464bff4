#include "app/viewer/camera/walker.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace twinray::viewer {
namespace {

// In eye heights.
constexpr double body_radius = 0.13;
constexpr double highest_step = 0.2;
constexpr double deepest_drop = 0.6;

constexpr glm::dvec3 up(0, 1, 0);

bool is_wall(const PickHit& hit) {
    constexpr double steepest_floor = 0.7;
    return std::abs(hit.normal.y) < steepest_floor;
}

glm::dvec3 around(int index, int count) {
    // No ray follows an axis, and so none runs along a wall or a crack.
    const double angle = 2 * std::numbers::pi * (index + 0.1) / count;
    return {std::cos(angle), 0, std::sin(angle)};
}

}  // namespace

Walker::Walker(const glm::dvec3& feet, double eye_height, Picker picker)
    : feet_(feet), eased_floor_(feet.y), eye_height_(eye_height), picker_(std::move(picker)) {}

std::optional<Walker> Walker::standing_at(const PickHit& hit, double eye_height, Picker picker) {
    const double off = is_wall(hit) ? 3 * body_radius : 0.01;
    const PickRay down{hit.position + hit.normal * (off * eye_height) +
                           up * (hit.normal.y >= 0 ? 1e-3 * eye_height : 0),
                       -up};
    const std::vector<PickHit> floors = picker({&down, 1});
    if (floors.empty()) return std::nullopt;
    Walker walker(floors.front().position, eye_height, std::move(picker));
    walker.step(glm::dvec3(0));
    return walker;
}

void Walker::walk(const glm::dvec3& way) {
    // Steps shorter than the body is wide cannot pass through a wall.
    constexpr double most_steps = 16;
    const double longest = 0.5 * body_radius * eye_height_;
    const double length = std::min(glm::length(way), most_steps * longest);
    const int steps = static_cast<int>(std::ceil(length / longest));
    for (int i = 0; i < steps; ++i) step(glm::normalize(way) * (length / steps));
}

void Walker::advance(double seconds) {
    constexpr double easing_seconds = 0.08;
    const double left = (eased_floor_ - feet_.y) * std::exp(-seconds / easing_seconds);
    eased_floor_ = feet_.y + (std::abs(left) > 1e-3 * eye_height_ ? left : 0);
}

void Walker::step(const glm::dvec3& way) {
    constexpr int most_walls = 4;
    glm::dvec3 feet = feet_ + way;
    for (int walls = 0;; ++walls) {
        const glm::dvec3 out = way_out_of_walls(feet);
        if (out == glm::dvec3(0)) break;
        // Where there is no room, it may still move to where there is more.
        if (walls == most_walls) {
            if (glm::length(out) > glm::length(way_out_of_walls(feet_))) return;
            break;
        }
        feet += out;
    }
    if (const std::optional<double> floor = floor_under(feet)) feet_ = {feet.x, *floor, feet.z};
}

/// The highest under the soles, which bridge cracks.
std::optional<double> Walker::floor_under(const glm::dvec3& feet) const {
    constexpr int count = 5;
    std::vector<PickRay> rays;
    rays.reserve(count);
    for (int i = 0; i < count; ++i) {
        rays.push_back(
            {feet + (up * highest_step + around(i, count) * (0.5 * body_radius)) * eye_height_,
             -up});
    }
    std::optional<double> highest;
    for (const PickHit& hit : picker_(rays)) {
        const double height = hit.position.y;
        if (height > highest.value_or(feet.y - deepest_drop * eye_height_)) highest = height;
    }
    return highest;
}

glm::dvec3 Walker::way_out_of_walls(const glm::dvec3& feet) const {
    constexpr int count = 12;
    std::vector<PickRay> rays;
    for (const double height : {highest_step, 0.45, 0.7, 1.0}) {
        for (int i = 0; i < count; ++i)
            rays.push_back({feet + up * (height * eye_height_), around(i, count)});
    }
    const double radius = body_radius * eye_height_;
    double deepest = 0.01 * radius;
    glm::dvec3 out(0);
    for (const PickHit& hit : picker_(rays)) {
        if (!is_wall(hit) || hit.distance > 1.1 * radius) continue;
        const glm::dvec3 outward = glm::normalize(glm::dvec3(hit.normal.x, 0, hit.normal.z));
        // A door's edge is in the way only as far as it reaches, however near its plane passes.
        const double depth =
            radius - std::max(glm::dot(feet - hit.position, outward), 0.95 * hit.distance);
        if (depth > deepest) out = outward * (deepest = depth);
    }
    return out;
}

}  // namespace twinray::viewer
