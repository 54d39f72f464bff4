#pragma once

#include "core/shading/bsdf/microfacet.hpp"

namespace twinray {

/// What a dielectric reflects head-on.
template <class F>
TWINRAY_SHARED F normal_reflectance(const F& ior) {
    return square((ior - 1.0F) / (ior + 1.0F));
}

/// How far reflectance has risen from its head-on value to its grazing one (Schlick 1994).
template <class F>
TWINRAY_SHARED F schlick_rise(const F& cosine) {
    const F slant = saturate(1.0F - cosine);
    return square(square(slant)) * slant;
}

/// Snell's law. `eta` is the far side's index over the near side's. It is 0 if nothing passes.
template <class F>
TWINRAY_SHARED F refracted_cosine(const F& cosine, const F& eta) {
    return sqrt(max(1.0F - (1.0F - square(cosine)) / square(eta), F(0.0F)));
}

/// The cosine on the thinner side of a boundary, which is the one that Schlick's formula takes.
template <class F>
TWINRAY_SHARED F outer_cosine(const F& cosine, const F& eta) {
    return min(select(eta < F(1.0F), refracted_cosine(cosine, eta), cosine), F(1.0F));
}

template <class F>
TWINRAY_SHARED Vec3<F> refract(const Vec3<F>& out, const Vec3<F>& facet, const F& eta) {
    const F cosine = dot(out, facet);
    const F ratio = 1.0F / eta;
    return facet * (ratio * cosine - refracted_cosine(cosine, eta)) - out * ratio;
}

/// What a thin film over a base reflects: Airy's sum to its second order, with each channel a
/// Gaussian band of wavelengths (Belcour and Barla 2017). The thickness is in nanometres.
template <class F>
TWINRAY_SHARED Vec3<F> thin_film_reflectance(const Vec3<F>& base, const F& film_ior,
                                             const F& thickness, const F& cosine) {
    const F ior = lerp(F(1.0F), film_ior, smooth_step(0.0F, 0.03F, thickness));
    const F inner_cosine = refracted_cosine(cosine, ior);
    const F top = lerp(normal_reflectance(ior), F(1.0F), schlick_rise(cosine));
    const F extra_path = 2.0F * ior * thickness * inner_cosine;

    const auto channel = [&](const F& base_reflectance, float wavelength, float band) {
        const F root = sqrt(min(base_reflectance, F(0.9999F)));
        const F base_ior = (1.0F + root) / (1.0F - root);
        const F bottom =
            lerp(normal_reflectance(base_ior / ior), F(1.0F), schlick_rise(inner_cosine));
        const F round_trip = min(top * bottom, F(0.9999F));
        const F inside = square(1.0F - top) * bottom / (1.0F - round_trip);
        const F turns = extra_path * (1 / wavelength) + select(base_ior < ior, F(0.0F), F(0.5F));
        const F contrast =
            fast_exp2(-0.7213F * square(extra_path * (2 * pi * band / (wavelength * wavelength))));
        const F first = 2.0F * (inside - (1.0F - top)) * sqrt(round_trip);
        const F wave = on_circle(turns).x;
        return saturate(top + inside +
                        first * (contrast * wave + sqrt(round_trip) * square(square(contrast)) *
                                                       (2.0F * square(wave) - 1.0F)));
    };
    return {channel(base.x, 612, 22), channel(base.y, 538, 24), channel(base.z, 450, 20)};
}

}  // namespace twinray
