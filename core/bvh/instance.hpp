#pragma once

#include "core/bvh/ray.hpp"
#include "core/scene/pose.hpp"

namespace twinray {

/// A leaf of the top-level BVH: a bottom-level one, in an engine's own layout, and its place.
template <class Blas>
struct BlasInstance {
    Blas blas;
    /// An index into the pose's transforms; 0 is the identity.
    std::uint32_t transform;
    /// The largest size of each coordinate in the BLAS's own space.
    glm::vec3 reach;
};

using MatrixRows = std::array<glm::vec4, 3>;

/// `w` is 1 for a point and 0 for a direction.
template <class F>
TWINRAY_SHARED Vec3<F> transformed(const MatrixRows& rows, const Vec3<F>& v, float w) {
    const auto row = [&](int i) { return dot(Vec3<F>(glm::vec3(rows[i])), v) + rows[i].w * w; };
    return {row(0), row(1), row(2)};
}

/// Takes the inverse of the map that the surface goes through. The length is not kept.
template <class F>
TWINRAY_SHARED Vec3<F> transformed_normal(const MatrixRows& inverse, const Vec3<F>& normal) {
    const auto row = [&](int i) { return Vec3<F>(glm::vec3(inverse[i])); };
    return row(0) * normal.x + row(1) * normal.y + row(2) * normal.z;
}

/// Turns a distance along a ray in an instance's space into one along the ray in the scene.
template <class F>
struct SceneDistance {
    F start;
    F unit;

    TWINRAY_SHARED F operator()(const F& distance) const { return (start + distance) * unit; }
};

/// Takes a ray into an instance's own space. There it starts near the geometry and its direction
/// has length 1, so the usual tolerances hold however small or far the instance is.
template <class F, class Blas>
TWINRAY_SHARED SceneDistance<F> enter_instance(Ray<F>& ray, const InstanceTransform* transforms,
                                               const BlasInstance<Blas>& instance) {
    constexpr float margin = 1.01F;
    if (instance.transform == 0) return {F(0.0F), F(1.0F)};
    const MatrixRows& to_object = transforms[instance.transform].to_object;
    const Vec3<F> origin = transformed(to_object, ray.origin, 1);
    const Vec3<F> step = transformed(to_object, ray.direction, 0);
    const F scale = sqrt(dot(step, step));
    const F unit = 1.0F / scale;
    ray.direction = step * unit;
    const float radius = margin * sqrt(dot(instance.reach, instance.reach));
    const F start = max(-dot(origin, ray.direction) - radius, F(0.0F));
    ray.origin = origin + ray.direction * start;
    ray.t_max = min(ray.t_max * scale - start, F(unlimited_distance));
    ray.live = ray.live && ray.t_max > F(0.0F);
    ray.passed.until = ray.passed.until * scale - start;
    return {start, unit};
}

}  // namespace twinray
