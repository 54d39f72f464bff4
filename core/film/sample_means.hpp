#pragma once

#include "core/film/guides.hpp"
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
    Vec3<F> shading;
    /// The normal and the depth.
    Vec4<F> geometry;
    /// The mean of the `squared_size` by which samples differ from what the ratio predicts.
    F spread;

    /// The reflected light over the guides' shading, with alpha. This is what is filtered, so what
    /// the guides show stays sharp (Heitz et al. 2018).
    [[nodiscard]] TWINRAY_SHARED Vec4<F> ratio() const {
        const Vec3<F> reflected = Vec3<F>(light) - emitted;
        return {reflected / (shading + F(1e-6F)), light.w};
    }
    /// The inverse of `ratio`.
    [[nodiscard]] TWINRAY_SHARED Vec4<F> lit_by(const Vec4<F>& ratio) const {
        return {Vec3<F>(ratio) * (shading + F(1e-6F)) + emitted, ratio.w};
    }
    /// The variance of one sample's ratio.
    [[nodiscard]] TWINRAY_SHARED F ratio_spread() const {
        return spread * 3.0F / (dot(shading, shading) + 1e-12F);
    }
    /// Each channel's share in an error of the ratio, as the picture shows it.
    [[nodiscard]] TWINRAY_SHARED Vec3<F> channel_shares() const {
        return shading * shading * (1.0F / (dot(shading, shading) + 1e-12F));
    }
};

/// The layers that paths are added to. Each holds running means, which take samples one by one, so
/// batching them cannot change the picture.
struct SampleMeans {
    Layer<4> light;
    /// The guides exist only if the frame is denoised or live.
    Layer<4> shading_and_spread;
    Layer<4> emitted;
    Layer<4> geometry;
    /// Where something moves: the triangle, transform, u and v of the last sample's first hit.
    Layer<4> first_hits;
    /// The number of the sample with which the means start.
    int first_sample = 0;

    template <class F>
    [[nodiscard]] TWINRAY_SHARED PixelMeans<F> read(glm::ivec2 p) const {
        const Vec4<F> shading = shading_and_spread.read<F>(p);
        return {light.read<F>(p), Vec3<F>(emitted.read<F>(p)), Vec3<F>(shading),
                geometry.read<F>(p), shading.w};
    }

    /// Adds a sample to each pixel of a tracer's group.
    template <class F>
    TWINRAY_SHARED void add_light(glm::ivec2 corner, int number, const Vec4<F>& sample) const {
        light.write_group<F>(
            corner, lerp(mean_before<F>(light, corner, number), sample, F(share_of(number))));
    }

    /// Comes before `add_light`.
    template <class F>
    TWINRAY_SHARED void add_guides(glm::ivec2 corner, int number, const Vec4<F>& sample,
                                   const Guides<F>& guides) const {
        const F share(share_of(number));
        const Vec4<F> old_shading = mean_before<F>(shading_and_spread, corner, number);
        const Vec4<F> old_emitted = mean_before<F>(emitted, corner, number);
        const PixelMeans<F> old{mean_before<F>(light, corner, number),
                                Vec3<F>(old_emitted),
                                Vec3<F>(old_shading),
                                {},
                                {}};
        const PixelMeans<F> added{sample, guides.emitted, guides.shading, {}, {}};

        // Welford's update, about what the earlier samples predict for this one.
        const Vec4<F> ratio = old.ratio();
        const Vec3<F> known =
            select(old.shading.x > F(0.0F), Vec3<F>(ratio), Vec3<F>(added.ratio()));
        const F surprise = squared_size(sample - added.lit_by({known, ratio.w})) * (1.0F - share);
        shading_and_spread.write_group<F>(
            corner, lerp(old_shading, Vec4<F>(guides.shading, surprise), share));
        emitted.write_group<F>(corner, lerp(old_emitted, Vec4<F>(guides.emitted, F(0.0F)), share));
        geometry.write_group<F>(corner, lerp(mean_before<F>(geometry, corner, number),
                                             Vec4<F>(guides.normal, guides.depth), share));
        if (!first_hits.exists()) return;

        const Hit<F>& hit = guides.first_hit;
        first_hits.write_group<F>(corner, {bit_cast<F>(hit.triangle), bit_cast<F>(hit.transform),
                                           select(hit.found, hit.u, F(-1.0F)), hit.v});
    }

    [[nodiscard]] TWINRAY_SHARED float share_of(int number) const {
        return 1.0F / static_cast<float>(number - first_sample + 1);
    }

    template <class F>
    [[nodiscard]] TWINRAY_SHARED Vec4<F> mean_before(const Layer<4>& layer, glm::ivec2 corner,
                                                     int number) const {
        return number == first_sample ? Vec4<F>(F(0.0F)) : layer.read_group<F>(corner);
    }
};

}  // namespace twinray
