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

/// Reorders the numbers within each aligned power-of-two block, differently for each seed.
TWINRAY_SHARED std::uint32_t shuffle_within_blocks(std::uint32_t index, std::uint32_t seed) {
    std::uint32_t flips = 0;
    for (int bit = 0; bit < 8; ++bit) flips |= hash((index >> (bit + 1)) ^ seed) & (1U << bit);
    return index ^ flips;
}

/// Evenly spread points in the unit square, which depend on the pixel, the sample's number and
/// what they are for, and on nothing else. They are Roberts's R2 sequence, shifted for each pixel
/// and reordered for each purpose.
template <class F>
struct Sampler {
    Int<F> pixel;
    std::uint32_t sample;

    [[nodiscard]] TWINRAY_SHARED Vec2<F> point(std::uint32_t purpose) const {
        const std::uint32_t seed = hash(purpose + 1);
        const std::uint32_t index = shuffle_within_blocks(sample, seed);
        const Int<F> shift = hash(pixel ^ Int<F>(seed));
        return {fraction_of<F>(shift + Int<F>(index * r2_step_x)),
                fraction_of<F>((shift << 16) + Int<F>(index * r2_step_y))};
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
