#pragma once

#include "core/lanes/maths.hpp"

namespace twinray {

template <class F>
TWINRAY_SHARED F luminance(const Vec3<F>& light) {
    return 0.2126F * light.x + 0.7152F * light.y + 0.0722F * light.z;
}

/// Linear light from 0 to 1 as an sRGB level from 0 to 255, within 0.09.
template <class F>
TWINRAY_SHARED F srgb_level(const F& light) {
    const F s = sqrt(light);
    const F curve =
        -10.22755F +
        s * (387.0684F + s * (-357.6392F + s * (517.9004F + s * (-413.8668F + s * 131.8471F))));
    return select(light > F(0.0031308F), curve, light * (12.92F * 255));
}

/// Red, green, blue and alpha, from 0 to 255.
template <class F>
TWINRAY_SHARED Vec4<F> unpack_levels(const Int<F>& pixel) {
    const Int<F> byte(255U);
    return {Lanes<F>::to_float((pixel >> 16) & byte), Lanes<F>::to_float((pixel >> 8) & byte),
            Lanes<F>::to_float(pixel & byte), Lanes<F>::to_float(pixel >> 24)};
}

/// Rounds each level down after adding `rounding`, which is 0.5 unless it dithers.
template <class F>
TWINRAY_SHARED Int<F> pack_levels(const Vec4<F>& levels, const F& rounding) {
    const auto byte = [&](const F& level) { return Lanes<F>::to_int(level + rounding); };
    return byte(levels.w) << 24 | byte(levels.x) << 16 | byte(levels.y) << 8 | byte(levels.z);
}

/// Linear light and alpha, all from 0 to 1, as a `Pixel`.
template <class F>
TWINRAY_SHARED Int<F> encode_pixel(const Vec3<F>& light, const F& alpha, const F& rounding) {
    return pack_levels<F>(
        {srgb_level(light.x), srgb_level(light.y), srgb_level(light.z), alpha * 255.0F}, rounding);
}

}  // namespace twinray
