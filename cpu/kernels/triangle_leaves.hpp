#pragma once

#include "core/shading/hit_filter.hpp"
#include "cpu/kernels/frustum.hpp"
#include "cpu/kernels/observers.hpp"
#include "cpu/kernels/rasteriser.hpp"
#include "cpu/kernels/ray_tile.hpp"

/// Even in a flattened function, GCC leaves a large lambda out of line in some instantiations.
#define TWINRAY_INLINE_LAMBDA __attribute__((always_inline))

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// The lanes that cross their triangle ahead of the ray's origin, found without a division. Most
/// rays that leave a surface have one of its triangles just behind them, and a branch on `inside`
/// alone would be mispredicted there.
TWINRAY_SHARED Flags crosses_ahead(const Crossing<Floats>& crossing, const ShearedRay<Floats>& ray,
                                   const Vec3<Floats>& z) {
    const Vec3<Floats>& weights = crossing.weights;
    const Floats scaled_distance = dot(weights, z - ray.origin_z) * ray.distance_per_z;
    return min(scaled_distance, smallest(weights)) >= Floats(0.0F) ||
           max(scaled_distance, largest(weights)) <= Floats(0.0F);
}

/// The leaves of a bottom-level BVH, and the tests of rays against them.
template <Query asked, bool filtered, class AnyObserver>
struct TriangleLeaves {
    static constexpr Query query = asked;
    static constexpr bool prefetches = true;

    const Leaf* leaves;
    const FrameParams& frame;
    Sight sight;
    float tie;
    [[no_unique_address]] AnyObserver observer;

    [[nodiscard]] TWINRAY_SHARED const Leaf& leaf(Link link) const {
        return leaves[link & ~leaf_flag];
    }

    /// Tests each ray against all of a leaf's triangles at once.
    TWINRAY_SHARED void test(Link link, RaySet rays, RayTile& tile) const {
        const Leaf& triangles = leaf(link);
        RaySet found = 0;
        for_each_bit(rays, [&](std::size_t i) TWINRAY_INLINE_LAMBDA {
            found |= RaySet{test_one_ray(triangles, OneRay{i}, tile)} << i;
        });
        tile.found |= found;
        observer.test_leaf(triangles, __builtin_popcountll(rays), tile);
    }

    /// Fills the lanes with rays or with triangles, whichever takes fewer tests. `z` is the middle
    /// of the leaf's box along the heading, and `entering()` gives the rays that enter that box.
    /// Returns whether any was tested.
    template <class Entering>
    TWINRAY_SHARED bool test_in_frustum(Link link, float z, Frustum& frustum,
                                        const Entering& entering, RayTile& tile) const {
        constexpr int few_rays = 5;
        constexpr int few_triangles = 2;
        const Frustum::Corners corners = frustum.corners_of(leaf(link));
        const unsigned triangles = frustum.triangles_touched(corners);
        observer.test_leaf(leaf(link), 1, tile);
        const RaySet rays = triangles == 0 ? 0 : entering();
        if (rays == 0) return false;
        if (__builtin_popcountll(rays) <= few_rays) {
            test(link, rays, tile);
        } else if (__builtin_popcount(triangles) <= few_triangles) {
            for_each_bit(triangles, [&](int lane) TWINRAY_INLINE_LAMBDA {
                test_one_triangle(leaf(link), lane, frustum.axis(), rays, tile);
            });
        } else {
            Candidates candidates =
                Rasteriser(frustum, tile, corners, z).candidates(triangles, rays);
            test_candidates(leaf(link), candidates, frustum.axis(), tile);
        }
        return true;
    }

private:
    /// Lanes that hold one ray and many triangles, or many rays and one triangle.
    struct Hits {
        Flags found;
        Floats distance;
        Floats u;
        Floats v;
        Words rank;
    };

    /// Of the lanes that cross their triangle, those that are their ray's best hit so far.
    template <class Which>
    [[nodiscard]] TWINRAY_SHARED Hits best_hits(Flags crosses, const Crossing<Floats>& crossing,
                                                const ShearedRay<Floats>& ray,
                                                const Vec3<Floats>& z, Words tag, Which rays,
                                                const RayTile& tile) const {
        const Flags front = crossing.front(ray);
        const Floats t_max = tile.t_max[rays];
        Hits hits{crosses, crossing.distance(ray, z), crossing.weights.y * crossing.scale(),
                  crossing.weights.z * crossing.scale(), tag};
        hits.found = crosses && hits.distance > Floats(0.0F) && hits.distance < t_max;
        if constexpr (query != Query::any_hit) {
            hits.rank =
                rank_of<Floats>(tag, filtered ? frame.rank_bits() : TriangleTag::face, front);
            hits.found =
                hits.found && replaces(hits.distance, hits.rank, t_max, tile.rank[rays], tie);
        }
        if (filtered && any(hits.found)) {
            hits.found = filter_hits<Floats>(frame, {tag, front, hits.distance, hits.u, hits.v},
                                             {tile.passed_rank[rays], tile.passed_until[rays]},
                                             sight, hits.found);
        }
        return hits;
    }

    TWINRAY_SHARED bool test_one_ray(const Leaf& triangles, OneRay one, RayTile& tile) const {
        const std::size_t i = one.index;
        const auto rows = [&](int axis) {
            const Leaf::Rows& corners = triangles.rows_at(tile.axis_offsets[axis].values[i]);
            return Vec3<Floats>(load(corners[0]), load(corners[1]), load(corners[2]));
        };
        const ShearedRay<Floats> ray = tile.sheared(one);
        const Vec3<Floats> z = rows(2);
        const auto crossing = cross_triangle(ray, rows(0), rows(1), z);
        const Flags crosses = crosses_ahead(crossing, ray, z);
        if (!any(crosses)) return false;

        const Hits hits = best_hits(crosses, crossing, ray, z, load(triangles.tags), one, tile);
        const unsigned found = bits_of(hits.found);
        if constexpr (query == Query::any_hit) {
            constexpr unsigned last_lane = 1U << (width - 1);
            tile.rank.values[i] = triangles.tags[__builtin_ctz(found | last_lane)];
        } else if (found != 0) {
            int lane = __builtin_ctz(found);
            float nearest = lanes_of(hits.distance)[lane];
            const auto rank = lanes_of(hits.rank);
            if ((found & (found - 1)) != 0) {
                nearest = least(select(hits.found, hits.distance, Floats(unlimited_distance)));
                const unsigned ties = found & bits_of(hits.distance <= Floats(nearest + tie));
                lane = __builtin_ctz(ties);
                for_each_bit(ties,
                             [&](int other) { lane = rank[other] > rank[lane] ? other : lane; });
            }
            tile.t_max.values[i] = nearest + tie;
            tile.rank.values[i] = rank[lane];
            tile.u.values[i] = lanes_of(hits.u)[lane];
            tile.v.values[i] = lanes_of(hits.v)[lane];
        }
        return found != 0;
    }

    /// The rays must share an axis.
    TWINRAY_SHARED void test_one_triangle(const Leaf& triangles, int lane, int axis, RaySet rays,
                                          RayTile& tile) const {
        const auto corners = [&](int which) {
            const auto& rows = triangles.corners[which];
            return Vec3<Floats>(rows[0][lane], rows[1][lane], rows[2][lane]);
        };
        const Vec3<Floats> x = corners(next_axis(axis));
        const Vec3<Floats> y = corners(next_axis(next_axis(axis)));
        const Vec3<Floats> z = corners(axis);
        observer.test_rays(rays, __builtin_popcount(groups_with(rays)));
        for (unsigned left = groups_with(rays); left != 0; left &= left - 1) {
            const RayGroup group{__builtin_ctz(left)};
            const ShearedRay<Floats> ray = tile.sheared(group);
            const auto crossing = cross_triangle(ray, x, y, z);
            // Most groups that seek the nearest hit are camera rays, with nothing behind them.
            const Flags crosses =
                query == Query::any_hit ? crosses_ahead(crossing, ray, z) : crossing.inside();
            const unsigned inside = bits_of(crosses) & lanes_in_group(rays, group.index);
            if (inside == 0) continue;
            keep(best_hits(flags_of(inside), crossing, ray, z, Words(triangles.tags[lane]), group,
                           tile),
                 group, tile);
        }
    }

    /// Each ray tests a triangle of its own in each round. The rays must share an axis.
    TWINRAY_SHARED void test_candidates(const Leaf& triangles, Candidates& candidates, int axis,
                                        RayTile& tile) const {
        const auto waits = [&](int g) { return Lanes<Floats>::less(0U, candidates[RayGroup{g}]); };
        for (RaySet rays = rays_where(waits); rays != 0; rays = rays_where(waits)) {
            observer.test_rays(rays, __builtin_popcount(groups_with(rays)));
            for_each_bit(groups_with(rays), [&](int g) TWINRAY_INLINE_LAMBDA {
                const RayGroup group{g};
                const Flags tested = waits(g);
                Words left = candidates[group];
                const Words lane = take_highest_bit(left);
                candidates.set(group, left);
                const auto corners = [&](int which) {
                    const Leaf::Rows& rows = triangles.corners[which];
                    return Vec3<Floats>(permuted(rows[0], lane), permuted(rows[1], lane),
                                        permuted(rows[2], lane));
                };
                const ShearedRay<Floats> ray = tile.sheared(group);
                const Vec3<Floats> z = corners(axis);
                const auto crossing = cross_triangle(ray, corners(next_axis(axis)),
                                                     corners(next_axis(next_axis(axis))), z);
                keep(best_hits(tested && crossing.inside(), crossing, ray, z,
                               permuted(triangles.tags, lane), group, tile),
                     group, tile);
            });
        }
    }

    TWINRAY_SHARED void keep(const Hits& hits, RayGroup group, RayTile& tile) const {
        if constexpr (query != Query::any_hit) {
            tile.t_max.set(group, select(hits.found, hits.distance + tie, tile.t_max[group]));
            tile.u.set(group, select(hits.found, hits.u, tile.u[group]));
            tile.v.set(group, select(hits.found, hits.v, tile.v[group]));
        }
        tile.rank.set(group, select_int<Floats>(hits.found, hits.rank, tile.rank[group]));
        tile.found |= RaySet{bits_of(hits.found)} << (group.index * width);
    }
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
