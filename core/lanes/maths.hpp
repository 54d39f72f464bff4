#pragma once

// What GLM does not offer for vectors of lanes, and approximations that are the same on every
// engine.

#include "core/lanes/lanes.hpp"

namespace twinray {

template <class F>
TWINRAY_SHARED F square(const F& x) {
    return x * x;
}

/// Clamps to 0..1; NaN becomes 0.
template <class F>
TWINRAY_SHARED F saturate(const F& x) {
    return min(select(x > F(0.0F), x, F(0.0F)), F(1.0F));
}

template <class T, class F>
TWINRAY_SHARED T lerp(const T& a, const T& b, const F& share_of_b) {
    return a + (b - a) * share_of_b;
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
template <class F>
TWINRAY_SHARED F smooth_step(float from, float to, const F& x) {
    const F t = saturate((x - from) * (1 / (to - from)));
    return t * t * (3.0F - 2.0F * t);
}

/// For positive x, within 0.01.
template <class F>
TWINRAY_SHARED F rough_log2(const F& x) {
    const F linear = Lanes<F>::to_float(bit_cast<Int<F>>(x)) * 0x1p-23F - 127.0F;
    const F fraction = linear - floor(linear);
    return linear + 0.3466F * fraction * (1.0F - fraction);
}

/// 2 to a whole power.
template <class F>
TWINRAY_SHARED F power_of_two(const F& exponent) {
    return bit_cast<F>(Lanes<F>::to_int(exponent + 127.0F) << 23);
}

/// Within a part in a million, and 0 or nearly so below -126.
template <class F>
TWINRAY_SHARED F fast_exp2(const F& exponent) {
    const F x = min(select(exponent > F(-126.0F), exponent, F(-126.0F)), F(126.0F));
    const F whole = floor(x + 0.5F);
    const F t = (x - whole) * 0.69314718F;
    return power_of_two(whole) *
           (1.0F + t * (1.0F + t * (0.5F + t * (1.0F / 6 + t * (1.0F / 24 + t * (1.0F / 120))))));
}

/// For positive x, within a few millionths.
template <class F>
TWINRAY_SHARED F fast_log2(const F& x) {
    const F whole = floor(Lanes<F>::to_float(bit_cast<Int<F>>(x)) * 0x1p-23F - 126.5F);
    const F near_one = x * power_of_two(-whole);
    const F s = (near_one - 1.0F) / (near_one + 1.0F);
    return whole + 2.88539F * s * (1.0F + square(s) * (1.0F / 3 + square(s) * 0.2F));
}

/// The point on the unit circle after a share of a whole turn, from 0 to 1.
template <class F>
TWINRAY_SHARED Vec2<F> on_circle(const F& turn) {
    const auto cosine = [](const F& t) {
        const F x = abs(t - floor(t) - 0.5F) - 0.25F;
        const F x2 = x * x;
        return x * (6.283164F + x2 * (-41.33714F + x2 * (81.34078F - x2 * 70.99357F)));
    };
    return {cosine(turn), cosine(turn - 0.25F)};
}

template <class F>
TWINRAY_SHARED Vec3<F> select(const Mask<F>& mask, const Vec3<F>& a, const Vec3<F>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

/// The vector in the mask's lanes, and zero in the others.
template <class F>
TWINRAY_SHARED Vec3<F> only(const Mask<F>& mask, const Vec3<F>& v) {
    return select(mask, v, Vec3<F>(F(0.0F)));
}

template <class F>
TWINRAY_SHARED Vec3<F> saturate(const Vec3<F>& v) {
    return {saturate(v.x), saturate(v.y), saturate(v.z)};
}

template <class F>
TWINRAY_SHARED F largest(const Vec3<F>& v) {
    return max(max(v.x, v.y), v.z);
}

template <class F>
TWINRAY_SHARED F smallest(const Vec3<F>& v) {
    return min(min(v.x, v.y), v.z);
}

template <class F>
TWINRAY_SHARED F dot(const Vec3<F>& a, const Vec3<F>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class F>
TWINRAY_SHARED Vec3<F> cross(const Vec3<F>& a, const Vec3<F>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The vector at length 1; zero stays zero.
template <class F>
TWINRAY_SHARED Vec3<F> normalize(const Vec3<F>& v) {
    return v * Lanes<F>::rsqrt(dot(v, v) + 1e-30F);
}

template <class F>
TWINRAY_SHARED Vec3<F> reflect(const Vec3<F>& direction, const Vec3<F>& normal) {
    return direction - normal * (2.0F * dot(direction, normal));
}

/// Turns a vector so that its z follows a unit axis (Duff et al. 2017).
template <class F>
TWINRAY_SHARED Vec3<F> to_world_around(const Vec3<F>& axis, const Vec3<F>& v) {
    const F sign = select(axis.z < F(0.0F), F(-1.0F), F(1.0F));
    const F a = -1.0F / (sign + axis.z);
    const F b = axis.x * axis.y * a;
    const Vec3<F> first(1.0F + sign * axis.x * axis.x * a, sign * b, -sign * axis.x);
    const Vec3<F> second(b, sign + axis.y * axis.y * a, -axis.y);
    return first * v.x + second * v.y + axis * v.z;
}

}  // namespace twinray
