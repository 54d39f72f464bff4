#pragma once

#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// The lanes that cross their triangle ahead of the ray's origin, found without a division. Most
/// rays that leave a surface have one of its triangles just behind them, and a branch on `inside`
/// alone would be mispredicted there.
TWINRAY_SHARED Flags crosses_ahead(const Crossing<Floats>& crossing, const ShearedRay<Floats>& ray,
                                   const Vec3<Floats>& z) {
    const Vec3<Floats>& weights = crossing.weights;
    const Floats scaled_distance = dot(weights, (z - ray.origin_z) * ray.distance_per_z);
    return min(scaled_distance, smallest(weights)) >= Floats(0.0F) ||
           max(scaled_distance, largest(weights)) <= Floats(0.0F);
}

/// Tests each ray against all of a leaf's triangles at once.
template <Query query>
TWINRAY_SHARED void test_ray_by_ray(const Leaf& leaf, RaySet rays, RayTile& tile) {
    RaySet found = 0;
    for_each_bit(rays, [&](std::size_t i) {
        const auto rows = [&](std::size_t axis) {
            const auto& corners = leaf.corners[axis];
            return Vec3<Floats>(load(corners[0]), load(corners[1]), load(corners[2]));
        };
        const int axis = static_cast<int>(tile.axis.values[i]);
        const ShearedRay<Floats> ray = tile.sheared(OneRay{i});
        const Vec3<Floats> z = rows(axis);
        const auto crossing =
            cross_triangle(ray, rows(next_axis(axis)), rows(next_axis(next_axis(axis))), z);
        const Flags crosses = crosses_ahead(crossing, ray, z);
        if (!any(crosses)) return;
        const Floats distance = crossing.distance(ray, z);
        const Floats t_max = tile.t_max[OneRay{i}];
        Flags hit = crosses && distance > Floats(0.0F) && distance < t_max;
        if constexpr (query == Query::any_hit) {
            constexpr unsigned last_lane = 1U << (width - 1);
            found |= RaySet{bits_of(hit) != 0} << i;
            tile.triangle.values[i] = leaf.triangles[__builtin_ctz(bits_of(hit) | last_lane)];
        } else {
            hit = hit && replaces(distance, load(leaf.triangles), t_max, tile.triangle[OneRay{i}]);
            if (!any(hit)) return;
            const float new_t_max =
                t_max_after(least(select(hit, distance, Floats(unlimited_distance))));
            // A leaf's triangles are in falling order, so the first that ties is the one seen.
            const int lane = __builtin_ctz(bits_of(hit && distance <= Floats(new_t_max)));
            found |= RaySet{1} << i;
            tile.t_max.values[i] = new_t_max;
            tile.triangle.values[i] = leaf.triangles[lane];
            tile.u.values[i] = lanes_of(crossing.weights.y * crossing.scale())[lane];
            tile.v.values[i] = lanes_of(crossing.weights.z * crossing.scale())[lane];
        }
    });
    tile.found |= found;
}

/// Tests groups of rays that share an axis against some of a leaf's triangles, one at a time.
template <Query query>
TWINRAY_SHARED void test_group_by_group(const Leaf& leaf, unsigned triangles, int axis, RaySet rays,
                                        RayTile& tile) {
    const unsigned groups = groups_with(rays);
    for_each_bit(triangles, [&](int lane) {
        const auto corners = [&](int which) {
            const auto& rows = leaf.corners[which];
            return Vec3<Floats>(rows[0][lane], rows[1][lane], rows[2][lane]);
        };
        const Vec3<Floats> x = corners(next_axis(axis));
        const Vec3<Floats> y = corners(next_axis(next_axis(axis)));
        const Vec3<Floats> z = corners(axis);
        const Words triangle(leaf.triangles[lane]);
        for (unsigned left = groups; left != 0; left &= left - 1) {
            const RayGroup group{__builtin_ctz(left)};
            const unsigned lanes = lanes_in_group(rays, group.index);
            const ShearedRay<Floats> ray = tile.sheared(group);
            const auto crossing = cross_triangle(ray, x, y, z);
            // Most groups that seek the nearest hit are camera rays, with nothing behind them.
            const Flags crosses =
                query == Query::any_hit ? crosses_ahead(crossing, ray, z) : crossing.inside();
            const unsigned inside = bits_of(crosses) & lanes;
            if (inside == 0) continue;

            const Floats distance = crossing.distance(ray, z);
            const Floats t_max = tile.t_max[group];
            Flags hit = flags_of(inside) && distance > Floats(0.0F) && distance < t_max;
            if constexpr (query != Query::any_hit) {
                hit = hit && replaces(distance, triangle, t_max, tile.triangle[group]);
                tile.t_max.set(group, select(hit, t_max_after(distance), t_max));
                tile.u.set(group,
                           select(hit, crossing.weights.y * crossing.scale(), tile.u[group]));
                tile.v.set(group,
                           select(hit, crossing.weights.z * crossing.scale(), tile.v[group]));
            }
            tile.triangle.set(group, select_int<Floats>(hit, triangle, tile.triangle[group]));
            tile.found |= RaySet{bits_of(hit)} << (group.index * width);
        }
    });
}

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
