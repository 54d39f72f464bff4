#pragma once

#include "core/shading/texture_lookup.hpp"

namespace twinray {

/// Three 9-bit mantissas under one 5-bit exponent.
struct SharedExponentTexels {
    static constexpr float scale = 0x1p-24F;

    template <class F>
    TWINRAY_SHARED static Vec4<F> decode(const Int<F>& texel) {
        const F power = bit_cast<F>(((texel >> 27) + Int<F>(127U)) << 23);
        const auto channel = [&](int shift) {
            return Lanes<F>::to_float((texel >> shift) & Int<F>(511U)) * power;
        };
        return {channel(0), channel(9), channel(18), F(0.0F)};
    }
};

/// Folds the corners of the square from -1 to 1 onto its inner diamond, and back.
template <class F>
TWINRAY_SHARED Vec2<F> fold_octahedron(const Vec2<F>& p) {
    const auto signed_as = [](const F& x, const F& sign) { return select(sign < F(0.0F), -x, x); };
    return {signed_as(1.0F - abs(p.y), p.x), signed_as(1.0F - abs(p.x), p.y)};
}

/// The map's light from a direction, blurred over about `angle` radians.
template <class F>
TWINRAY_SHARED Vec3<F> sky_light(const TextureLayout& map, const Pixel* texels,
                                 const Vec3<F>& direction, const F& angle) {
    constexpr float map_per_radian = 0.25F;
    const F to_octahedron = 1.0F / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    const Vec2<F> upper(direction.x * to_octahedron, direction.z * to_octahedron);
    const Vec2<F> lower = fold_octahedron(upper);
    const Mask<F> down = direction.y < F(0.0F);
    const Vec2<F> place(select(down, lower.x, upper.x), select(down, lower.y, upper.y));
    return Vec3<F>(trilinear<SharedExponentTexels, F>(
        texels, map, place * F(0.5F) + F(0.5F), angle * map_per_radian, Wrap::clamp, Wrap::clamp));
}

/// The spherical harmonics up to order two, without their constants.
template <class F>
TWINRAY_SHARED std::array<F, 9> irradiance_terms(const Vec3<F>& n) {
    return {F(1.0F),
            n.x,
            n.y,
            n.z,
            n.x * n.y,
            n.y * n.z,
            n.z * n.x,
            n.x * n.x - n.z * n.z,
            3.0F * n.y * n.y - 1.0F};
}

/// What a white matt surface reflects of the unblocked map (Ramamoorthi and Hanrahan 2001).
template <class F>
TWINRAY_SHARED Vec3<F> sky_irradiance(const Sky& sky, const Vec3<F>& normal) {
    const auto terms = irradiance_terms(normal);
    Vec3<F> sum(sky.irradiance[0]);
    for (int i = 1; i < 9; ++i) sum += Vec3<F>(sky.irradiance[i]) * terms[i];
    return {max(sum.x, F(0.0F)), max(sum.y, F(0.0F)), max(sum.z, F(0.0F))};
}

}  // namespace twinray
