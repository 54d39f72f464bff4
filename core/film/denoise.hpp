#pragma once

#include "core/film/neighbourhood.hpp"
#include "core/film/sample_means.hpp"

// The denoiser follows SVGF (Schied et al. 2017): each pixel's `ratio` is smoothed by ever wider
// wavelet filters, which stop at edges of the guides and at differences that noise does not
// explain. As samples grow, noise explains less, and the filters fade.

namespace twinray {

/// After so many more samples than one, a variance is measured rather than guessed from neighbours.
inline constexpr float trusted_samples = 4.0F;
/// A pixel's own share in its measured variance.
inline constexpr float own_share = 0.6F;
/// Neighbours differ by their noise and by real detail, so no variance is many times theirs.
inline constexpr float spatial_bound = 6.0F;
/// The squared difference, in variances, that adds 1 to a mismatch. It halves at each level.
inline constexpr float noise_tolerance = 32.0F;
/// The other pixel's share in that variance. At 0 sparks vanish, and their light with them.
inline constexpr float tap_share = 0.25F;
/// What the square of a difference in shading, in stops, adds to a mismatch.
inline constexpr float shading_strictness = 1.0F;
/// The kernel's weight beside its centre.
inline constexpr float side_weight = 0.6F;
/// How far the errors of a filter's taps go together, after the filters before it.
inline constexpr float correlation = 0.1F;

/// Each pixel's ratio, and how far it can be trusted.
struct Estimate {
    Layer<4> ratio;
    /// The variance of one sample, and the number of samples.
    Layer<2> statistics;
};

/// Divides the mean light by the shading.
struct Demodulate {
    SampleMeans means;
    float samples;
    Estimate out;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        const PixelMeans<F> pixel = means.read<F>(p);
        out.ratio.write<F>(p, pixel.ratio());
        out.statistics.write<F>(p, {pixel.ratio_spread(), F(samples)});
    }
};

/// What a wavelet filter reads and writes.
struct FilterLayers {
    Layer<4> ratio;
    /// The variance of the ratio, and the logarithm of the shading.
    Layer<2> noise;
};

/// Finds the variance of each pixel's mean. A few samples say little about it, so neighbours help.
struct EstimateNoise {
    SampleMeans means;
    glm::vec2 pixel_width;
    Estimate in;
    Layer<2> noise;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        const SurfacePatch<F> patch(means.geometry, p, pixel_width);
        if (!any(patch.exists())) return noise.write<F>(p, Vec2<F>(F(0.0F)));
        const PixelMeans<F> pixel = means.read<F>(p);
        const Vec3<F> shares = pixel.channel_shares();
        const Vec4<F> centre = in.ratio.read<F>(p);
        const auto variance_of_mean = [](const Vec2<F>& statistics) {
            return statistics.x / max(statistics.y - 1.0F, F(1.0F));
        };
        F total(1e-6F);
        F within(0.0F);
        F squares(0.0F);
        Vec4<F> sum(F(0.0F));
        for_each_offset<2>([&](glm::ivec2 offset) {
            const F weight = falloff(patch.mismatch(means.geometry.read<F>(p + offset), offset));
            const Vec4<F> difference = in.ratio.read<F>(p + offset) - centre;
            total += weight;
            within += weight * variance_of_mean(in.statistics.read<F>(p + offset));
            squares += weight * squared_size(difference, shares);
            sum += difference * weight;
        });
        const F scale = 1.0F / total;
        // About the pixel itself, so that a lone spark is known for noise.
        const F between = squares * scale * 0.5F;
        const Vec2<F> own = in.statistics.read<F>(p);
        const F measured = min(lerp(within * scale, variance_of_mean(own), F(own_share)),
                               between * spatial_bound + square(square(scale)) * within);
        const F variance = lerp(between, measured, saturate((own.y - 1.0F) / trusted_samples));
        const F brightness = 0.5F * rough_log2(dot(pixel.shading, pixel.shading) + 1e-12F);
        noise.write<F>(p, {select(patch.exists(), variance, F(0.0F)), brightness});
    }
};

/// One level of the edge-avoiding à-trous transform (Dammertz et al. 2010).
struct WaveletFilter {
    static constexpr int levels = 5;

    SampleMeans means;
    glm::vec2 pixel_width;
    int level;
    FilterLayers in;
    FilterLayers out;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        const Vec4<F> centre = in.ratio.read<F>(p);
        const Vec2<F> noise = in.noise.read<F>(p);
        if (!any(noise.x > F(0.0F))) {
            out.ratio.write<F>(p, centre);
            return out.noise.write<F>(p, noise);
        }
        const SurfacePatch<F> patch(means.geometry, p, pixel_width);
        const Vec3<F> shares = means.read<F>(p).channel_shares();
        const float tolerance = noise_tolerance * (1 / static_cast<float>(1 << level));
        F total(1.0F);
        F variance = noise.x;
        F mean_variance = noise.x;
        Vec4<F> change(F(0.0F));
        for_each_offset<1>([&](glm::ivec2 tap) {
            if (tap.x == 0 && tap.y == 0) return;
            const glm::ivec2 offset = tap * (1 << level);
            const Vec4<F> difference = in.ratio.read<F>(p + offset) - centre;
            const Vec2<F> other = in.noise.read<F>(p + offset);
            const F expected = lerp(noise.x, other.x, F(tap_share)) * tolerance + 1e-20F;
            const F unlike = patch.mismatch(means.geometry.read<F>(p + offset), offset) +
                             square(other.y - noise.y) * shading_strictness +
                             squared_size(difference, shares) / expected;
            const F weight = select(noise.x > F(0.0F), falloff(unlike), F(0.0F)) *
                             (tap.x != 0 && tap.y != 0 ? side_weight * side_weight : side_weight);
            total += weight;
            change += difference * weight;
            variance += weight * weight * other.x;
            mean_variance += weight * other.x;
        });
        const F scale = 1.0F / total;
        out.ratio.write<F>(p, centre + change * scale);
        out.noise.write<F>(
            p, {lerp(variance * scale, mean_variance, F(correlation)) * scale, noise.y});
    }
};

}  // namespace twinray
