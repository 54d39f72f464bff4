#pragma once

#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// A box around the origins of some rays, whose sides move outward as fast as any ray does:
/// interval arithmetic (Boulos, Wald and Shirley 2006). It is looser than a frustum, but takes any
/// directions.
class RayBounds {
public:
    TWINRAY_SHARED RayBounds(const TileRays& rays, RaySet live)
        : t_max_(greatest_of(live, [&](int g) { return rays[g].t_max; })) {
#pragma GCC unroll 6
        for (int i = 0; i < side_count; ++i) {
            const float start =
                greatest_of(live, [&](int g) { return outward(rays[g].origin, i); });
            const float speed =
                greatest_of(live, [&](int g) { return outward(rays[g].direction, i); });
            const float per_unit = 1 / (abs(speed) < least_speed ? least_speed : speed);
            sides_[i] = {per_unit, per_unit > 0 ? -start * per_unit : -never,
                         per_unit > 0 ? never : -start * per_unit};
        }
    }

    /// No ray is in a box outside its span.
    [[nodiscard]] TWINRAY_SHARED Span span(const Boxes& boxes) const {
        Span span{0.0F, select(boxes.half_extent.x < Floats(0.0F), Floats(-1.0F), Floats(t_max_))};
#pragma GCC unroll 6
        for (int i = 0; i < side_count; ++i) {
            const Floats face = outward(boxes.centre, i) - coordinate(boxes.half_extent, i % 3);
            span.enter = farther(span.enter, face * sides_[i].per_unit + sides_[i].enter_at_zero);
            span.leave = nearer(span.leave, face * sides_[i].per_unit + sides_[i].leave_at_zero);
        }
        return span;
    }

private:
    static constexpr int side_count = 6;
    static constexpr float least_speed = 1e-12F;
    static constexpr float never = 1e37F;

    /// A side that moves outward enters boxes, and one that moves inward leaves them.
    struct Side {
        float per_unit;
        float enter_at_zero;
        float leave_at_zero;
    };

    TWINRAY_SHARED static Floats outward(const Vec3<Floats>& v, int side) {
        return side < 3 ? coordinate(v, side) : -coordinate(v, side - 3);
    }

    float t_max_;
    std::array<Side, side_count> sides_;
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
