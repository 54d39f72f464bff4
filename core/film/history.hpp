#pragma once

#include "core/film/denoise.hpp"
#include "core/film/motion.hpp"

// The realistic look's moving frames add their samples to those of earlier frames.

namespace twinray {

/// In samples.
inline constexpr float longest_history = 48.0F;
/// A new sample moves the history as if it were at most so many times as bright, so that a spark
/// leaves no trail.
inline constexpr float largest_surprise = 3.0F;
/// How much of the shift that chance would cause is not taken for lag, and how much the rest
/// counts.
inline constexpr float significance = 1.0F;
inline constexpr float lag_cost = 1.0F;

/// Fetches the last frame's estimate from where each pixel's surface then was.
struct Reproject {
    SampleMeans means;
    Motion motion;
    glm::vec2 pixel_width;
    Layer<4> last_geometry;
    Estimate last;
    /// The new samples' ratio less the history's, and the history's statistics. Where there
    /// is no history, it has no samples.
    Estimate change;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        const SurfacePatch<F> patch(means.geometry, p, pixel_width);
        Vec4<F> ratio(F(0.0F));
        Vec2<F> statistics(F(0.0F));
        F total(0.0F);
        if (any(patch.exists())) {
            const Vec3<F> then = motion.last_place(p, patch.centre().w, means.first_hits);
            const Vec2<F> corner(floor(then.x - 0.5F), floor(then.y - 0.5F));
            const Vec2<F> beyond = Vec2<F>(then) - F(0.5F) - corner;
            for (int tap = 0; tap < 4; ++tap) {
                const F x = corner.x + static_cast<float>(tap & 1);
                const F y = corner.y + static_cast<float>(tap >> 1);
                const Mask<F> inside = patch.exists() && motion.is_in_picture(x, y);
                const Int<F> column = Lanes<F>::to_int(select(inside, x, F(0.0F)));
                const Int<F> row = Lanes<F>::to_int(select(inside, y, F(0.0F)));
                const F bilinear = ((tap & 1) != 0 ? beyond.x : 1.0F - beyond.x) *
                                   ((tap >> 1) != 0 ? beyond.y : 1.0F - beyond.y);
                const F likeness = patch.likeness(last_geometry.gather<F>(column, row), then.z);
                const F weight = select(inside, bilinear * likeness, F(0.0F));
                ratio += last.ratio.gather<F>(column, row) * weight;
                statistics += last.statistics.gather<F>(column, row) * weight;
                total += weight;
            }
        }
        // A poor match counts for fewer samples.
        constexpr float good_match = 0.25F;
        const F scale = 1.0F / max(total, F(1e-12F));
        change.ratio.write<F>(p, means.read<F>(p).ratio() - ratio * scale);
        change.statistics.write<F>(
            p, {statistics.x * scale, statistics.y / max(total, F(good_match))});
    }
};

/// Blends the new samples into the history. Where those around a pixel differ from it by more than
/// noise explains, as under a moving shadow or reflection, the history counts for less.
struct Accumulate {
    SampleMeans means;
    float samples;
    glm::vec2 pixel_width;
    Estimate change;
    Estimate out;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        const PixelMeans<F> pixel = means.read<F>(p);
        const Vec3<F> shares = pixel.channel_shares();
        Vec4<F> difference = change.ratio.read<F>(p);
        const Vec2<F> history = change.statistics.read<F>(p);
        const Vec4<F> before = pixel.ratio() - difference;
        const F most = (squared_size(before, shares) + 1.0F) * square(float{largest_surprise});
        const F dimming = sqrt(most / max(squared_size(difference, shares), most));
        difference *= lerp(F(1.0F), dimming, saturate(history.y));
        F kept = min(history.y, F(longest_history));
        if (any(kept > F(0.0F))) kept = kept / (1.0F + kept * lag<F>(p, shares));
        const F share = samples / (kept + samples);
        const F spread = lerp(history.x, pixel.ratio_spread(), share) +
                         share * (1.0F - share) * squared_size(difference, shares);
        out.ratio.write<F>(p, before + difference * share);
        out.statistics.write<F>(p, {spread, kept + samples});
    }

private:
    /// The square of the history's error around a pixel, in variances of one sample.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED F lag(glm::ivec2 p, const Vec3<F>& shares) const {
        const SurfacePatch<F> patch(means.geometry, p, pixel_width);
        F total(1e-6F);
        F squared_weights(0.0F);
        F squares(0.0F);
        Vec4<F> sum(F(0.0F));
        for_each_offset<2>([&](glm::ivec2 offset) {
            const Vec4<F> difference = change.ratio.read<F>(p + offset);
            const F weight = falloff(patch.mismatch(means.geometry.read<F>(p + offset), offset)) *
                             min(change.statistics.read<F>(p + offset).y, F(1.0F));
            total += weight;
            squared_weights += weight * weight;
            sum += difference * weight;
            squares += squared_size(difference, shares) * weight;
        });
        const F scale = 1.0F / total;
        const F shift = squared_size(sum * scale, shares);
        const F variance =
            max(squares * scale - shift, change.statistics.read<F>(p).x * (1 / samples)) + 1e-12F;
        const F by_chance = squared_weights * scale * scale * significance;
        return max(shift / variance - by_chance, F(0.0F)) * (lag_cost / samples);
    }
};

}  // namespace twinray
