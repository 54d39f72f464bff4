#pragma once

#include "core/lanes/colour.hpp"
#include "core/shading/sampling.hpp"

namespace twinray {

/// The shoulder of Khronos's PBR Neutral tone mapper: colours up to `knee` stay as they are, and
/// brighter ones approach white smoothly.
template <class F>
TWINRAY_SHARED Vec3<F> tone_map(const Vec3<F>& light) {
    constexpr float knee = 0.76F;
    constexpr float headroom = 1 - knee;
    constexpr float whitening = 0.15F;
    const F peak = largest(light);
    const Mask<F> bright = peak > F(knee);
    if (!any(bright)) return light;
    const F new_peak = 1.0F - headroom * headroom / (peak + (headroom - knee));
    const F hue_kept = 1.0F / (whitening * (peak - new_peak) + 1.0F);
    return select(bright, lerp(Vec3<F>(new_peak), light * (new_peak / peak), hue_kept), light);
}

/// A fixed, even pattern of rounding thresholds (the R2 sequence over rows and columns), which
/// keeps smooth gradients from showing bands.
template <class F>
TWINRAY_SHARED F dither(const Int<F>& pixel) {
    const Int<F> phase =
        (pixel & Int<F>(0xFFFFU)) * Int<F>(r2_step_x) + (pixel >> 16) * Int<F>(r2_step_y);
    return 0.1F + Lanes<F>::to_float(phase >> 8) * (0.8F * 0x1p-24F);
}

/// Linear, premultiplied light as the `Pixel` with a number.
template <class F>
TWINRAY_SHARED Int<F> display_pixel(const Vec4<F>& light, float exposure, const Int<F>& number) {
    const F alpha = saturate(light.w);
    const Vec3<F> straight = Vec3<F>(light) * (exposure / max(alpha, F(1e-3F)));
    return encode_pixel(saturate(tone_map(straight)), alpha, dither<F>(number));
}

}  // namespace twinray
