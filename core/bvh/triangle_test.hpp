#pragma once

// The watertight ray-triangle test of Woop, Benthin and Wald (2013). Axes are renamed so that z is
// one along which the ray moves fast, then corners are sheared so that the ray is the z axis.

#include "core/bvh/ray.hpp"
#include "core/bvh/tolerances.hpp"

namespace twinray {

/// In renamed axes, the line x = slope.x * z - shift.x, y = slope.y * z - shift.y, on which the
/// point at z is (z - origin_z) * distance_per_z from the ray's origin.
template <class F>
struct ShearedRay {
    Vec2<F> slope;
    Vec2<F> shift;
    F origin_z;
    F distance_per_z;
};

/// Where a point lands when it is slid along a slope to z = 0, negated.
template <class F>
TWINRAY_SHARED Vec2<F> flatten(const Vec2<F>& slope, const Vec3<F>& point) {
    return {Lanes<F>::multiply_subtract(slope.x, point.z, point.x),
            Lanes<F>::multiply_subtract(slope.y, point.z, point.y)};
}

/// Takes the origin and direction in renamed axes.
template <class F>
TWINRAY_SHARED ShearedRay<F> shear(const Vec3<F>& origin, const Vec3<F>& direction) {
    const F per_z = 1.0F / direction.z;
    const Vec2<F> slope(direction.x * per_z, direction.y * per_z);
    return {slope, flatten(slope, origin), origin.z, per_z};
}

/// The axis after x, y or z, in a circle.
TWINRAY_SHARED int next_axis(int axis) {
    return (1 << axis) & 3;
}

template <class F>
TWINRAY_SHARED const F& coordinate(const Vec3<F>& v, int axis) {
    return (&v.x)[axis];
}

/// The lanes whose direction is mostly along x, and those mostly along y.
template <class F>
TWINRAY_SHARED std::array<Mask<F>, 2> fastest_axis(const Vec3<F>& direction) {
    const Mask<F> along_x = abs(direction.x) > max(abs(direction.y), abs(direction.z));
    return {along_x, !along_x && abs(direction.y) > abs(direction.z)};
}

/// Rotates the axes so that x or y becomes z in the lanes that ask for it.
template <class F>
TWINRAY_SHARED Vec3<F> rename_axes(const Vec3<F>& v, const Mask<F>& along_x,
                                   const Mask<F>& along_y) {
    return select(along_x, Vec3<F>(v.y, v.z, v.x), select(along_y, Vec3<F>(v.z, v.x, v.y), v));
}

/// Each corner's weight at the ray's crossing of a triangle's plane, before dividing by their sum.
template <class F>
struct Crossing {
    Vec3<F> weights;

    /// Edges and corners count as inside.
    [[nodiscard]] TWINRAY_SHARED Mask<F> inside() const {
        return smallest(weights) >= F(0.0F) || largest(weights) <= F(0.0F);
    }
    [[nodiscard]] TWINRAY_SHARED F scale() const {
        return 1.0F / (weights.x + weights.y + weights.z);
    }
    /// Whether the ray, which is inside, sees the corners anticlockwise.
    [[nodiscard]] TWINRAY_SHARED Mask<F> front(const ShearedRay<F>& ray) const {
        return (weights.x + weights.y + weights.z) * ray.distance_per_z < F(0.0F);
    }

    /// From the corners' z. NaN for a triangle with no area as the ray sees it.
    [[nodiscard]] TWINRAY_SHARED F distance(const ShearedRay<F>& ray, const Vec3<F>& z) const {
        return (dot(weights, z) * scale() - ray.origin_z) * ray.distance_per_z;
    }
};

/// a * b - c * d by Kahan's method. Its sign is never wrong, and with fused multiply-adds it stays
/// accurate on slivers.
template <class F>
TWINRAY_SHARED F difference_of_products(const F& a, const F& b, const F& c, const F& d) {
    const F product = c * d;
    return Lanes<F>::multiply_subtract(a, b, product) - Lanes<F>::multiply_subtract(c, d, product);
}

/// Twice the area that the ray makes with an edge, whose ends have been flattened.
template <class F>
TWINRAY_SHARED F edge_function(const Vec2<F>& p, const Vec2<F>& q) {
    return difference_of_products(p.x, q.y, p.y, q.x);
}

/// `x`, `y` and `z` each hold one renamed coordinate of the three corners.
template <class F>
TWINRAY_SHARED Crossing<F> cross_triangle(const ShearedRay<F>& ray, const Vec3<F>& x,
                                          const Vec3<F>& y, const Vec3<F>& z) {
    const Vec2<F> a = flatten<F>(ray.slope, {x.x, y.x, z.x}) - ray.shift;
    const Vec2<F> b = flatten<F>(ray.slope, {x.y, y.y, z.y}) - ray.shift;
    const Vec2<F> c = flatten<F>(ray.slope, {x.z, y.z, z.z}) - ray.shift;
    return {{edge_function(b, c), edge_function(c, a), edge_function(a, b)}};
}

/// Whether a hit within t_max replaces the best so far, whose rank is the lowest if there is none.
/// After a hit, t_max is `tie` beyond it, so that the triangles that tie with it are found.
template <class F>
TWINRAY_SHARED Mask<F> replaces(const F& distance, const Int<F>& rank, const F& t_max,
                                const Int<F>& best_rank, float tie) {
    return distance < t_max - 2 * tie || !Lanes<F>::less(rank, best_rank);
}

}  // namespace twinray
