#pragma once

#include "core/film/layer.hpp"

namespace twinray {

/// What the squared difference of two normals adds to a mismatch.
inline constexpr float normal_strictness = 2.0F;
/// The gap in depth that adds 1 for each pixel of distance: so many of a pixel's widths, and a
/// share of the surface's slope.
inline constexpr float depth_tolerance = 1.5F;
inline constexpr float slope_tolerance = 0.8F;

/// Falls from 1 like exp(-x), and is 0 from 4 on.
template <class F>
TWINRAY_SHARED F falloff(const F& x) {
    return square(square(max(1.0F - 0.25F * x, F(0.0F))));
}

/// Calls `visit(offset)` for each place in a square of 2 * radius + 1 on a side.
template <int radius, class Visit>
TWINRAY_SHARED void for_each_offset(const Visit& visit) {
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) visit(glm::ivec2(x, y));
    }
}

/// The surface that a run of pixels shows, which tells whether others nearby show the same.
template <class F>
class SurfacePatch {
public:
    /// `pixel_width` is a + b * depth.
    TWINRAY_SHARED SurfacePatch(const Layer<4>& geometry, glm::ivec2 p, glm::vec2 pixel_width)
        : centre_(geometry.read<F>(p)) {
        // Of the slopes on the two sides, the smaller does not cross an outline.
        const auto slope_along = [&](glm::ivec2 step) {
            const F ahead = geometry.read<F>(p + step).w - centre_.w;
            const F behind = centre_.w - geometry.read<F>(p - step).w;
            return select(abs(ahead) < abs(behind), ahead, behind);
        };
        slope_ = {slope_along({1, 0}), slope_along({0, 1})};
        const F width = centre_.w * pixel_width.y + pixel_width.x;
        per_depth_ = 1.0F / (width * depth_tolerance +
                             (abs(slope_.x) + abs(slope_.y)) * slope_tolerance + 1e-20F);
    }

    [[nodiscard]] TWINRAY_SHARED Mask<F> exists() const { return centre_.w > F(0.0F); }
    [[nodiscard]] TWINRAY_SHARED const Vec4<F>& centre() const { return centre_; }

    /// How unlike this surface is the normal and depth at an offset, for `falloff`.
    [[nodiscard]] TWINRAY_SHARED F mismatch(const Vec4<F>& other, glm::ivec2 offset) const {
        constexpr float unrelated = 4;
        const glm::vec2 way(offset);
        const Vec3<F> turn = Vec3<F>(other) - Vec3<F>(centre_);
        const F gap = abs(other.w - centre_.w - slope_.x * way.x - slope_.y * way.y);
        const F unlike = dot(turn, turn) * normal_strictness +
                         gap * per_depth_ * (1 / max(abs(way.x) + abs(way.y), 1.0F));
        return select(other.w > F(0.0F), unlike, F(unrelated));
    }

    /// From 0 to 1, whether a pixel of the last frame showed this surface, then at `last_depth`.
    [[nodiscard]] TWINRAY_SHARED F likeness(const Vec4<F>& other, const F& last_depth) const {
        const Vec3<F> turn = Vec3<F>(other) - Vec3<F>(centre_);
        const F gap = max(abs(other.w - last_depth) - abs(slope_.x) - abs(slope_.y), F(0.0F));
        return select(other.w > F(0.0F), falloff(dot(turn, turn) + 3.0F * gap * per_depth_),
                      F(0.0F));
    }

private:
    Vec4<F> centre_;
    Vec2<F> slope_;
    F per_depth_;
};

/// The `squared_size` of a difference of ratios, with its channels weighed by their shares.
template <class F>
TWINRAY_SHARED F squared_size(const Vec4<F>& difference, const Vec3<F>& shares) {
    const Vec3<F> colour(difference);
    return dot(colour * colour, shares) + difference.w * difference.w;
}

}  // namespace twinray
