#pragma once

#include "core/film/film_sample.hpp"
#include "core/film/layer.hpp"

namespace twinray {

/// The mean of the squares of a colour's three channels, plus the square of its alpha.
template <class F>
TWINRAY_SHARED F squared_size(const Vec4<F>& v) {
    return dot(Vec3<F>(v), Vec3<F>(v)) * (1 / 3.0F) + v.w * v.w;
}

/// What a pixel's samples come to.
template <class F>
struct PixelMeans {
    /// With alpha.
    Vec4<F> light;
    Vec3<F> emitted;
    /// It is never quite black, but for the background, which reflects nothing.
    Vec3<F> albedo;
    /// The normal and the depth.
    Vec4<F> geometry;
    /// The mean of the `squared_size` by which samples differ from albedo times illumination.
    F spread;

    /// The light that the pixel would reflect if it were white, and its alpha. This is what is
    /// filtered, so textures stay sharp.
    [[nodiscard]] TWINRAY_SHARED Vec4<F> illumination() const {
        const Vec3<F> reflected = Vec3<F>(light) - emitted;
        return {reflected / (albedo + F(1e-6F)), light.w};
    }
    /// The inverse of `illumination`.
    [[nodiscard]] TWINRAY_SHARED Vec4<F> lit_by(const Vec4<F>& illumination) const {
        return {Vec3<F>(illumination) * (albedo + F(1e-6F)) + emitted, illumination.w};
    }
    /// The variance of one sample's illumination.
    [[nodiscard]] TWINRAY_SHARED F illumination_spread() const {
        return spread * 3.0F / (dot(albedo, albedo) + 1e-12F);
    }
    /// Each channel's share in an error of the illumination, as the picture shows it.
    [[nodiscard]] TWINRAY_SHARED Vec3<F> channel_shares() const {
        return albedo * albedo * (1.0F / (dot(albedo, albedo) + 1e-12F));
    }
};

/// The layers that paths are added to. Each holds running means, which take samples one by one, so
/// batching them cannot change the picture.
struct SampleMeans {
    Layer<4> light;
    /// The guides exist only if the frame is denoised or live.
    Layer<4> albedo_and_spread;
    /// With the number of samples that have not strayed.
    Layer<4> emitted;
    Layer<4> geometry;
    /// Where something moves: the triangle, transform, u and v of the last sample's first hit.
    Layer<4> first_hits;
    /// The number of the sample with which the means start.
    int first_sample = 0;

    template <class F>
    [[nodiscard]] TWINRAY_SHARED PixelMeans<F> read(glm::ivec2 p) const {
        const Vec4<F> albedo = albedo_and_spread.read<F>(p);
        return {light.read<F>(p), Vec3<F>(emitted.read<F>(p)), Vec3<F>(albedo), geometry.read<F>(p),
                albedo.w};
    }

    /// Adds a sample to each pixel of a tracer's group.
    template <class F>
    TWINRAY_SHARED void add(glm::ivec2 corner, int number, const FilmSample<F>& sample) const {
        constexpr float darkest_albedo = 0.02F;
        const bool starts = number == first_sample;
        const F share(1.0F / static_cast<float>(number - first_sample + 1));
        const auto mean_of = [&](const Layer<4>& layer) {
            return starts ? Vec4<F>(F(0.0F)) : layer.read_group<F>(corner);
        };
        const Vec4<F> new_light(sample.light, sample.alpha);
        const Vec4<F> old_light = mean_of(light);
        light.write_group<F>(corner, lerp(old_light, new_light, share));
        if (!geometry.exists()) return;

        const Vec4<F> old_albedo = mean_of(albedo_and_spread);
        const Vec4<F> old_emitted = mean_of(emitted);
        // Borrowed guides are dropped.
        const F kept = min(old_emitted.w, F(1.0F));
        const PixelMeans<F> old{old_light,
                                Vec3<F>(old_emitted) * kept,
                                Vec3<F>(old_albedo) * kept,
                                mean_of(geometry) * kept,
                                {}};
        const Vec3<F> albedo = only(sample.depth > F(0.0F), sample.albedo + F(darkest_albedo));
        const PixelMeans<F> added{new_light,
                                  select(sample.strays, old.emitted, sample.emitted),
                                  select(sample.strays, old.albedo, albedo),
                                  {},
                                  {}};
        const F guided = old_emitted.w + select(sample.strays, F(0.0F), F(1.0F));
        const F guide_share = select(sample.strays, F(0.0F), 1.0F / max(guided, F(1.0F)));
        // Welford's update, about what the earlier samples' illumination predicts for this one.
        const Vec4<F> illumination = old.illumination();
        const Vec4<F> predicted = added.lit_by(
            {select(old.albedo.x > F(0.0F), Vec3<F>(illumination), Vec3<F>(added.illumination())),
             illumination.w});
        const F spread =
            lerp(old_albedo.w, squared_size(new_light - predicted) * (1.0F - share), share);
        albedo_and_spread.write_group<F>(corner, {lerp(old.albedo, albedo, guide_share), spread});
        emitted.write_group<F>(corner, {lerp(old.emitted, sample.emitted, guide_share), guided});
        geometry.write_group<F>(
            corner, lerp(old.geometry, Vec4<F>(sample.normal, sample.depth), guide_share));
        if (!first_hits.exists()) return;

        const Hit<F>& hit = sample.first_hit;
        first_hits.write_group<F>(corner, {bit_cast<F>(hit.triangle), bit_cast<F>(hit.transform),
                                           select(hit.found, hit.u, F(-1.0F)), hit.v});
    }
};

}  // namespace twinray
