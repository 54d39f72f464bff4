#pragma once

#include "cpu/kernels/frustum.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// For each ray of a tile, a bit for each of a leaf's triangles that it may cross.
using Candidates = Column<std::uint32_t>;

/// Conservative rasterisation of a leaf in a frustum. Offsets from the middle line are divided by
/// the frustum's size at their depth, so rays through one point stand still, and a triangle's edge
/// functions (Pineda 1988) serve them all. Edges move outward by what other rays drift and by what
/// rounding can lose, so no ray that the exact test would accept is left out.
class Rasteriser {
public:
    /// It is most exact near the coordinate `z` along the heading.
    TWINRAY_SHARED Rasteriser(Frustum& frustum, const RayTile& tile,
                              const Frustum::Corners& corners, float z)
        : tile_(tile), z_(z) {
        const float start_size = frustum.radius_.x + frustum.radius_.y;
        const float growth = frustum.widening_.x + frustum.widening_.y;
        if (frustum.skew_ < 0) frustum.skew_ = skew_of(frustum, start_size, growth);
        const float depth = z * frustum.sign_ - frustum.start_;
        per_size_ = 1 / (start_size + depth * growth);
        middle_ = frustum.centre_ + depth * frustum.drift_;

        std::array<Vec2<Floats>, 3> points;
        Floats most_scale(0.0F), least_scale(per_size_), depth_range(0.0F);
        for (int i = 0; i < 3; ++i) {
            const Floats scale = 1.0F / (start_size + corners[i].z * growth);
            points[i] = {corners[i].x * scale, corners[i].y * scale};
            most_scale = max(most_scale, scale);
            least_scale = min(least_scale, scale);
            depth_range = max(depth_range, abs(corners[i].z - depth));
        }
        const Floats error = depth_range * (frustum.skew_ * per_size_ + 2 * box_padding) +
                             2 * Frustum::padding_at(abs(z) + abs(middle_.x) + abs(middle_.y));
        set_edges(points, abs(error * most_scale), least_scale > Floats(0.0F));
    }

    [[nodiscard]] TWINRAY_SHARED Candidates candidates(unsigned triangles, RaySet rays) const {
        Candidates all;
        for (int first = 0; first < tile_groups; first += groups_at_once) {
            std::array<Vec2<Floats>, groups_at_once> places;
            std::array<Words, groups_at_once> found;
            unsigned wanted = 0;
            for (int g = 0; g < groups_at_once; ++g) {
                places[g] = place_of(RayGroup{first + g});
                found[g] = 0U;
                wanted |= lanes_in_group(rays, first + g);
            }
            for_each_bit(wanted != 0 ? triangles : 0, [&](unsigned lane) {
#pragma GCC unroll 4
                for (int g = 0; g < groups_at_once; ++g)
                    found[g] |= covers(lane, places[g]) & Words(1U << lane);
            });
            for (int g = 0; g < groups_at_once; ++g) {
                const Flags wanted_lanes = flags_of(lanes_in_group(rays, first + g));
                all.set(RayGroup{first + g}, select_int<Floats>(wanted_lanes, found[g], 0U));
            }
        }
        return all;
    }

private:
    /// As many as stay in registers.
    static constexpr int groups_at_once = 4;

    /// Each triangle's function, which is not negative inside.
    struct Edge {
        Leaf::Row per_x, per_y, at_zero;
    };

    /// The most that a ray drifts for each unit of depth, times the frustum's size at that depth.
    [[nodiscard]] TWINRAY_SHARED float skew_of(const Frustum& frustum, float start_size,
                                               float growth) const {
        const auto skew = [&](Floats slope, Floats shift, float centre, float drift) {
            const Floats at_start = slope * (frustum.start_ * frustum.sign_) - shift - centre;
            return abs((slope * frustum.sign_ - drift) * start_size - at_start * growth);
        };
        return greatest_of(frustum.live_, [&](int g) {
            const ShearedRay<Floats> ray = tile_.sheared(RayGroup{g});
            return max(skew(ray.slope.x, ray.shift.x, frustum.centre_.x, frustum.drift_.x),
                       skew(ray.slope.y, ray.shift.y, frustum.centre_.y, frustum.drift_.y));
        });
    }

    /// A triangle that has no area, or reaches behind the frustum's apex, covers everything.
    TWINRAY_SHARED void set_edges(const std::array<Vec2<Floats>, 3>& points, Floats margin,
                                  Flags before_apex) {
        const Vec2<Floats> first = points[1] - points[0];
        const Vec2<Floats> last = points[0] - points[2];
        const std::array<Vec2<Floats>, 3> sides{first, -(first + last), last};
        const auto length = [](const Vec2<Floats>& side) { return abs(side.x) + abs(side.y); };
        margin += box_padding * (length(first) + length(last));
        const Floats area = difference_of_products(last.x, first.y, last.y, first.x);
        const Flags is_proper = before_apex && abs(area) > Floats(0.0F);
        for (int i = 0; i < 3; ++i) {
            const Vec2<Floats> side =
                select(area < Floats(0.0F), Floats(-1.0F), Floats(1.0F)) * sides[i];
            const Floats at_zero =
                length(side) * margin + side.y * points[i].x - side.x * points[i].y;
            const auto row = [&](Floats values) {
                return lanes_of(select(is_proper, values, Floats(0.0F)));
            };
            edges_[i] = {row(-side.y), row(side.x), row(at_zero)};
        }
    }

    [[nodiscard]] TWINRAY_SHARED Vec2<Floats> place_of(RayGroup group) const {
        const ShearedRay<Floats> ray = tile_.sheared(group);
        return {(ray.slope.x * z_ - ray.shift.x - middle_.x) * per_size_,
                (ray.slope.y * z_ - ray.shift.y - middle_.y) * per_size_};
    }

    /// All ones in the lanes where no edge function of one triangle is negative.
    [[nodiscard]] TWINRAY_SHARED Words covers(unsigned lane, const Vec2<Floats>& place) const {
        const auto value = [&](const Edge& edge) {
            return bit_cast<SignedWords>(place.x * edge.per_x[lane] +
                                         (place.y * edge.per_y[lane] + edge.at_zero[lane]));
        };
        return ~bit_cast<Words>((value(edges_[0]) | value(edges_[1]) | value(edges_[2])) >> 31);
    }

    const RayTile& tile_;
    float z_;
    float per_size_;
    glm::vec2 middle_;
    std::array<Edge, 3> edges_;
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
