#pragma once

#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// A four-sided frustum around a tile's rays, which tests all of them against all of a node's
/// children at once. It bounds where the rays cross two planes (Boulos, Wald and Shirley 2006), so
/// it is as tight for shadow rays and flat mirrors as for rays from one point.
class Frustum {
public:
    /// The axis and sign along which every live ray moves fast.
    struct Heading {
        int axis;
        float sign;
    };

    /// Returns false if the rays have no common heading, or spread too widely for a frustum to pay.
    TWINRAY_SHARED static bool find_heading(const TileRays& rays, RaySet live, Heading& heading) {
        constexpr float least_speed = 0.4F;
        constexpr float least_cosine = 0.98F;
        const int first = __builtin_ctzll(live);
        const auto component = [&](int axis) {
            return lanes_of(coordinate(rays[first / width].direction, axis))[first % width];
        };
        const glm::vec3 lead(component(0), component(1), component(2));
        const auto [along_x, along_y] = fastest_axis<float>(lead);
        heading.axis = along_x ? 0 : (along_y ? 1 : 2);
        heading.sign = component(heading.axis) < 0 ? -1 : 1;
        const RaySet alike = rays_where([&](int g) {
            return coordinate(rays[g].direction, heading.axis) * heading.sign >
                       Floats(least_speed) &&
                   dot(rays[g].direction, Vec3<Floats>(lead)) > Floats(least_cosine);
        });
        return (live & ~alike) == 0;
    }

    /// The tile's triangle tests must be prepared along the heading. No coordinate of what the rays
    /// can meet is larger than `reach`.
    TWINRAY_SHARED Frustum(const RayTile& tile, const TileRays& rays, RaySet live, Heading heading,
                           const glm::vec3& reach)
        : live_(live),
          x_(next_axis(heading.axis)),
          y_(next_axis(x_)),
          z_(heading.axis),
          sign_(heading.sign) {
        constexpr float shortest = 0.01F;
        const float scene_depth = coordinate(reach, z_) * (1 + 2 * box_padding) + 2 * box_padding;
        Floats first(scene_depth);
        for (int g = 0; g < tile_groups; ++g) {
            first = select(rays[g].live, min(first, tile.origin_z[RayGroup{g}] * sign_), first);
        }
        start_ = max(least(first), -scene_depth);
        start_ -= padding_at(start_);
        const float length = max(scene_depth - start_, shortest);
        t_max = length;

        const auto [x0, x1] = crossings(tile.shift_x, tile.slope_x, rays, length);
        const auto [y0, y1] = crossings(tile.shift_y, tile.slope_y, rays, length);
        const float per_length = 1 / length;
        radius_ = {x0.radius, y0.radius};
        widening_ = {(x1.radius - x0.radius) * per_length, (y1.radius - y0.radius) * per_length};
        centre_ = {x0.middle, y0.middle};
        drift_ = {(x1.middle - x0.middle) * per_length, (y1.middle - y0.middle) * per_length};
        middle_ = Slabs<float>::of({centre_, start_ * sign_}, {drift_, sign_});
    }

    struct Test {
        /// Depths along the heading, from the frustum's start.
        Span span;
        /// The children that are narrower than the frustum, so that it says little about single
        /// rays.
        Flags small;
    };

    /// Sends the frustum's middle line through each box, widened by the frustum's radius there.
    [[nodiscard]] TWINRAY_SHARED Test test(const Node& node) const {
        Boxes boxes{
            {load(node.centre[x_]), load(node.centre[y_]), load(node.centre[z_])},
            {load(node.half_extent[x_]), load(node.half_extent[y_]), load(node.half_extent[z_])}};
        const Floats depth = boxes.centre.z * sign_ - start_;
        const auto radius = [&](float at_start, float widening) {
            return at_start + depth * widening + boxes.half_extent.z * abs(widening);
        };
        const Floats radius_x = radius(radius_.x, widening_.x);
        const Floats radius_y = radius(radius_.y, widening_.y);
        const Flags small = largest(boxes.half_extent) < max(radius_x, radius_y);
        boxes.half_extent.x += radius_x;
        boxes.half_extent.y += radius_y;
        return {span_in(boxes, {middle_.per_unit, middle_.abs_per_unit, middle_.at_zero}, t_max),
                small};
    }

    /// Each corner of a leaf's triangles: its offset from the middle line, and its depth.
    using Corners = std::array<Vec3<Floats>, 3>;

    [[nodiscard]] TWINRAY_SHARED Corners corners_of(const Leaf& leaf) const {
        const auto corner = [&](int i) -> Vec3<Floats> {
            const Floats depth = load(leaf.corners[z_][i]) * sign_ - start_;
            return {load(leaf.corners[x_][i]) - (centre_.x + depth * drift_.x),
                    load(leaf.corners[y_][i]) - (centre_.y + depth * drift_.y), depth};
        };
        return {corner(0), corner(1), corner(2)};
    }

    /// The triangles that do not lie wholly outside one side of the frustum.
    [[nodiscard]] TWINRAY_SHARED unsigned triangles_touched(const Corners& corners) const {
        Flags left(false), right(false), above(false), below(false);
        for (const Vec3<Floats>& corner : corners) {
            const Floats radius_x = radius_.x + corner.z * widening_.x;
            const Floats radius_y = radius_.y + corner.z * widening_.y;
            left = left || corner.x <= radius_x;
            right = right || corner.x >= -radius_x;
            below = below || corner.y <= radius_y;
            above = above || corner.y >= -radius_y;
        }
        return bits_of(left && right && above && below);
    }

    /// Ends the frustum where the last of these rays does.
    TWINRAY_SHARED void shorten(const RayTile& tile, RaySet rays) {
        const float depth = greatest_of(rays, [&](int g) {
            const RayGroup group{g};
            return (tile.origin_z[group] + tile.t_max[group] / tile.distance_per_z[group]) * sign_;
        });
        t_max = min(t_max, depth - start_ + padding_at(depth));
    }

    [[nodiscard]] TWINRAY_SHARED int axis() const { return z_; }

    float t_max;

private:
    friend class Rasteriser;

    struct Interval {
        float middle;
        float radius;
    };

    TWINRAY_SHARED static float padding_at(float coordinate) {
        const float size = abs(coordinate);
        return box_padding * (size > 1 ? size : 1);
    }

    /// Where the live rays are on one cross axis, at the frustum's start and end.
    [[nodiscard]] TWINRAY_SHARED std::array<Interval, 2> crossings(const Column<float>& shift,
                                                                   const Column<float>& slope,
                                                                   const TileRays& rays,
                                                                   float length) const {
        const auto at = [&](float depth) {
            Floats low(unlimited_distance);
            Floats high(-unlimited_distance);
            for (int g = 0; g < tile_groups; ++g) {
                const Floats place = slope[RayGroup{g}] * (depth * sign_) - shift[RayGroup{g}];
                low = min(low, select(rays[g].live, place, Floats(unlimited_distance)));
                high = max(high, select(rays[g].live, place, Floats(-unlimited_distance)));
            }
            const float from = least(low);
            const float to = greatest(high);
            return Interval{(from + to) / 2, (to - from) / 2 + padding_at(depth)};
        };
        return {at(start_), at(start_ + length)};
    }

    RaySet live_;
    int x_, y_, z_;
    float sign_;
    /// The depth (the z coordinate times `sign_`) at which the frustum starts.
    float start_;
    /// The cross-section at the start, and its change with depth.
    glm::vec2 centre_, drift_;
    glm::vec2 radius_, widening_;
    Slabs<float> middle_;
    /// Negative until a `Rasteriser` first needs it.
    float skew_ = -1;
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
