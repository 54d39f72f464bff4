#pragma once

#include <numbers>
#include "core/shading/lights/light_sample.hpp"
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

    /// As `glm::packF3x9_E1x5`, which takes ten times as long over its logarithms and powers.
    static Pixel encode(glm::vec3 light) {
        constexpr float most = 511 * 0x1p7F;
        const glm::vec3 c(min(max(light.x, 0.0F), most), min(max(light.y, 0.0F), most),
                          min(max(light.z, 0.0F), most));
        // Rounded to nine bits first, since that may carry into the exponent.
        const std::uint32_t biased =
            (bit_cast<std::uint32_t>(max(largest(c), 0x1p-16F)) + 0x4000) >> 23;
        const glm::uvec3 mantissas(c * bit_cast<float>((2 * 127 + 8 - biased) << 23) + 0.5F);
        return (biased - (127 - 16)) << 27 | mantissas.z << 18 | mantissas.y << 9 | mantissas.x;
    }
};

/// Folds the corners of the square from -1 to 1 onto its inner diamond, and back.
template <class F>
TWINRAY_SHARED Vec2<F> fold_octahedron(const Vec2<F>& p) {
    const auto signed_as = [](const F& x, const F& sign) { return select(sign < F(0.0F), -x, x); };
    return {signed_as(1.0F - abs(p.y), p.x), signed_as(1.0F - abs(p.x), p.y)};
}

/// The point of the octahedron at a place in the map, from 0 to 1.
template <class F>
TWINRAY_SHARED Vec3<F> on_octahedron(const Vec2<F>& place) {
    const Vec2<F> p = place * F(2.0F) - F(1.0F);
    const F height = 1.0F - abs(p.x) - abs(p.y);
    const Vec2<F> folded = fold_octahedron(p);
    return {select(height < F(0.0F), folded.x, p.x), height,
            select(height < F(0.0F), folded.y, p.y)};
}

/// About +Y, by the angle whose cosine and sine are given.
template <class F>
TWINRAY_SHARED Vec3<F> turned(const Vec3<F>& v, float cosine, float sine) {
    return {v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

/// Where a direction lies in the map, and the length of the point of the octahedron there.
template <class F>
struct MapPlace {
    TWINRAY_SHARED MapPlace(const Sky& sky, const Vec3<F>& direction) {
        const Vec3<F> d = turned(direction, sky.turn.x, -sky.turn.y);
        length = 1.0F / (abs(d.x) + abs(d.y) + abs(d.z));
        const Vec2<F> upper(d.x * length, d.z * length);
        const Vec2<F> lower = fold_octahedron(upper);
        const Mask<F> down = d.y < F(0.0F);
        place = {saturate(0.5F * select(down, lower.x, upper.x) + 0.5F),
                 saturate(0.5F * select(down, lower.y, upper.y) + 0.5F)};
    }

    Vec2<F> place;
    F length;
};

/// The map's light from a direction, blurred over about `angle` radians.
template <class F>
TWINRAY_SHARED Vec3<F> blurred_sky(const Sky& sky, const Pixel* texels, const Vec3<F>& direction,
                                   const F& angle) {
    constexpr float map_per_radian = 0.25F;
    return Vec3<F>(
        trilinear<SharedExponentTexels, F>(texels, sky.map, MapPlace<F>(sky, direction).place,
                                           angle * map_per_radian, Wrap::clamp, Wrap::clamp));
}

template <class F>
TWINRAY_SHARED Vec3<F> whole_sky_at(const Sky& sky, const Pixel* texels, const Vec2<F>& place) {
    return Vec3<F>(bilinear<SharedExponentTexels, F>(texels, sky.whole, place, F(0.0F), Wrap::clamp,
                                                     Wrap::clamp)) *
           F(SharedExponentTexels::scale);
}

template <class F>
TWINRAY_SHARED Vec3<F> whole_sky(const Sky& sky, const Pixel* texels, const Vec3<F>& direction) {
    return whole_sky_at(sky, texels, MapPlace<F>(sky, direction).place);
}

/// The map has the area 4, and a bit of it covers a solid angle of its area over the length cubed.
template <class F>
TWINRAY_SHARED F pdf_in_cell(const Sky& sky, const Pixel* texels, const Int<F>& cell,
                             const F& length) {
    return 0.25F * bit_cast<F>(Lanes<F>::gather(texels + sky.first_density, cell)) *
           square(length) * length;
}

template <class F>
TWINRAY_SHARED F sky_pdf(const Sky& sky, const Pixel* texels, const Vec3<F>& direction) {
    const MapPlace<F> at(sky, direction);
    const auto cells = static_cast<float>(sky.cells);
    const auto index = [&](const F& u) { return min(floor(u * cells), F(cells - 1)); };
    return pdf_in_cell(sky, texels, Lanes<F>::to_int(index(at.place.y) * cells + index(at.place.x)),
                       at.length);
}

template <class F>
TWINRAY_SHARED LightSample<F> sample_sky(const Sky& sky, const Pixel* texels,
                                         const Vec2<F>& point) {
    const auto cells = static_cast<float>(sky.cells);
    const F quantile = point.x * static_cast<float>(sky.quantiles);
    const Int<F> cell = Lanes<F>::gather(texels + sky.first_quantile, Lanes<F>::to_int(quantile));
    const F row = floor(Lanes<F>::to_float(cell) * (1 / cells));
    const Vec2<F> place =
        Vec2<F>(Lanes<F>::to_float(cell) - row * cells + (quantile - floor(quantile)),
                row + point.y) *
        F(1 / cells);
    const Vec3<F> corner = on_octahedron(place);
    const Vec3<F> direction = normalize(corner);
    const F pdf = pdf_in_cell(sky, texels, cell, dot(corner, direction));
    return {turned(direction, sky.turn.x, sky.turn.y), F(unlimited_distance),
            whole_sky_at(sky, texels, place) * (1.0F / pdf), pdf};
}

// The key light is a disc of even brightness.

/// 1 less the cosine of its radius.
TWINRAY_SHARED float key_depth(const Sky& sky) {
    return 0.5F * square(sky.key_spread);
}

TWINRAY_SHARED float key_pdf(const Sky& sky) {
    return 1 / (2 * std::numbers::pi_v<float> * key_depth(sky));
}

template <class F>
TWINRAY_SHARED Vec3<F> key_radiance(const Sky& sky, const Vec3<F>& direction) {
    const Mask<F> within = dot(direction, Vec3<F>(sky.key_direction)) > F(1 - key_depth(sky));
    return only(within, Vec3<F>(sky.key_light * (std::numbers::pi_v<float> * key_pdf(sky))));
}

template <class F>
TWINRAY_SHARED LightSample<F> sample_key_light(const Sky& sky, const Vec2<F>& point) {
    const F drop = point.y * key_depth(sky);
    const Vec3<F> aside(on_circle(point.x) * sqrt(drop * (2.0F - drop)), 1.0F - drop);
    return {to_world_around(Vec3<F>(sky.key_direction), aside), F(unlimited_distance),
            Vec3<F>(sky.key_light * std::numbers::pi_v<float>), F(key_pdf(sky))};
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
    const auto terms = irradiance_terms(turned(normal, sky.turn.x, -sky.turn.y));
    Vec3<F> sum(sky.irradiance[0]);
    for (int i = 1; i < 9; ++i) sum += Vec3<F>(sky.irradiance[i]) * terms[i];
    return {max(sum.x, F(0.0F)), max(sum.y, F(0.0F)), max(sum.z, F(0.0F))};
}

}  // namespace twinray
