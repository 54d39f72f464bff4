#pragma once

#include "core/lanes/maths.hpp"

namespace twinray {

/// Farther than anything in a scene.
inline constexpr float unlimited_distance = 1e12F;

/// The cut-out that a ray has just passed. Up to a distance, only hits of lower rank count.
template <class F>
struct PassedLayer {
    Int<F> rank;
    F until;
};

template <class F>
struct Ray {
    Vec3<F> origin;
    /// Of length 1.
    Vec3<F> direction;
    F t_max;
    /// The other members mean nothing in lanes that are not live.
    Mask<F> live;
    PassedLayer<F> passed;

    /// Calls `copy(member, other's member)` for all but `live`.
    template <class Copy>
    TWINRAY_SHARED void copy_to(Ray& other, const Copy& copy) const {
        copy(origin, other.origin);
        copy(direction, other.direction);
        copy(t_max, other.t_max);
        copy(passed.rank, other.passed.rank);
        copy(passed.until, other.passed.until);
    }
};

/// All zero where nothing was found, so that every lane can be shaded.
template <class F>
struct Hit {
    F distance;
    /// The weights of the triangle's second and third corners.
    F u;
    F v;
    Int<F> triangle;
    /// An index into the pose's transforms.
    Int<F> transform;
    Mask<F> found;
};

/// The `u` of a hit on a section's cap. Its triangle is one of the solid that is cut.
inline constexpr float cap_weight = -1;

template <class F>
TWINRAY_SHARED Mask<F> is_cap(const Hit<F>& hit) {
    return hit.u == F(cap_weight);
}

/// What a tracer is asked about a ray.
enum class Query {
    closest_hit,
    /// Any triangle within t_max: only `found` and `triangle` are set.
    any_hit,
    /// As `closest_hit`, but `distance` becomes the number of boxes and triangles tested.
    cost,
};

/// Whose view of single-sided faces counts: a camera ray's, a later ray's, or that of the light
/// that a shadow ray runs against. A section's probe meets both sides of every face that is not a
/// cut-out.
enum class Sight { of_camera, of_ray, of_light, of_probe };

/// A ray in the form that boxes are tested with: multiply-adds only, whatever its direction.
template <class F>
struct Slabs {
    /// The distance along the ray for each unit along an axis.
    Vec3<F> per_unit;
    Vec3<F> abs_per_unit;
    /// The distance at which each coordinate is 0.
    Vec3<F> at_zero;

    TWINRAY_SHARED static Slabs of(const Vec3<F>& origin, const Vec3<F>& direction) {
        // Kept finite, so that tests meet no NaN.
        const auto reciprocal = [](const F& x) {
            constexpr float tiny = 1e-12F;
            return 1.0F / select(abs(x) < F(tiny), F(tiny), x);
        };
        const Vec3<F> r(reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z));
        return {r, {abs(r.x), abs(r.y), abs(r.z)}, -origin * r};
    }

    /// The distances at which the ray enters and leaves a box's slab on each axis.
    [[nodiscard]] TWINRAY_SHARED std::array<Vec3<F>, 2> through(const Vec3<F>& centre,
                                                                const Vec3<F>& half_extent) const {
        const Vec3<F> middle = centre * per_unit + at_zero;
        return {middle - half_extent * abs_per_unit, middle + half_extent * abs_per_unit};
    }
};

}  // namespace twinray
