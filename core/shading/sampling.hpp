#pragma once

#include "core/lanes/maths.hpp"

namespace twinray {

/// The steps of Roberts's R2 sequence, as fractions of 2^32.
inline constexpr std::uint32_t r2_step_x = 0xC13FA9A9U;
inline constexpr std::uint32_t r2_step_y = 0x91E10DA6U;

/// Chris Wellons's "lowbias32" mixer.
template <class I>
TWINRAY_SHARED I hash(I x) {
    x = (x ^ (x >> 16)) * I(0x7FEB352DU);
    x = (x ^ (x >> 15)) * I(0x846CA68BU);
    return x ^ (x >> 16);
}

/// A word's top bits as a fraction below 1.
template <class F>
TWINRAY_SHARED F fraction_of(const Int<F>& word) {
    return Lanes<F>::to_float(word >> 8) * 0x1p-24F;
}

TWINRAY_SHARED std::uint32_t reversed_bits(std::uint32_t x) {
    x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    x = (x & 0x0F0F0F0FU) << 4 | (x >> 4 & 0x0F0F0F0FU);
    return x << 24 | (x & 0xFF00U) << 8 | (x >> 8 & 0xFF00U) | x >> 24;
}

/// Evenly spread points in the unit square, which depend on the pixel, the sample's number and
/// what they are for, and on nothing else. They are Sobol's first two dimensions, shuffled and
/// shifted for each pixel and purpose (Burley 2020).
template <class F>
struct Sampler {
    Int<F> pixel;
    std::uint32_t sample;

    [[nodiscard]] TWINRAY_SHARED Vec2<F> point(std::uint32_t purpose) const {
        using I = Int<F>;
        const I seed = hash(pixel ^ I(hash(purpose + 1)));
        // Laine and Karras's permutation keeps each aligned power-of-two block of samples together.
        I x = I(reversed_bits(sample)) + seed;
        x = x ^ (x * I(0x6C50B47CU));
        x = x ^ (x * I(0xB82F1E52U));
        x = x ^ (x * I(0xC7AFE638U));
        // The second dimension is the first times Pascal's triangle.
        I y = x ^ (x << 16);
        y = y ^ ((y & I(0x00FF00FFU)) << 8);
        y = y ^ ((y & I(0x0F0F0F0FU)) << 4);
        y = y ^ ((y & I(0x33333333U)) << 2);
        y = y ^ ((y & I(0x55555555U)) << 1);
        const I shift = hash(seed + I(1U));
        return {fraction_of<F>(x ^ shift), fraction_of<F>(y ^ (shift << 16 | shift >> 16))};
    }
};

template <class F>
TWINRAY_SHARED Vec2<F> in_disc(const Vec2<F>& point) {
    return on_circle(point.x) * sqrt(point.y);
}

/// Directions about a normal, as dense as the light that a matt surface takes from them.
template <class F>
TWINRAY_SHARED Vec3<F> cosine_weighted(const Vec3<F>& normal, const Vec2<F>& point) {
    return to_world_around(normal, Vec3<F>(in_disc(point), sqrt(1.0F - point.y)));
}

}  // namespace twinray
