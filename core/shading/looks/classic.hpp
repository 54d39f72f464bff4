#pragma once

#include "core/shading/integrator.hpp"

namespace twinray {

/// The thesis's Whitted shading, as the standard run fixes it.
template <class F>
struct ClassicShader : ShaderDefaults<F> {
    using Path = typename ShaderDefaults<F>::Path;

    static constexpr int max_depth = 2;
    static constexpr float ambient = 0.05F;
    static constexpr float diffuse = 0.6F;
    static constexpr float specular = 0.4F;
    static constexpr float reflectance = 0.375F;

    TWINRAY_SHARED static void shade(const FrameParams& frame, int depth, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        path.travelled += hit.distance;
        const Surface<F> surface = surface_at(frame, ray, hit, path.travelled);
        const Vec3<F> base = base_colour(frame.scene, surface, hit.found);
        const float weight = depth == 0 ? 1 : reflectance;

        const Vec3<F> to_light = Vec3<F>(frame.light) - surface.above();
        const Vec3<F> l = normalize(to_light);
        const F facing = dot(surface.normal, l);
        const F glint = max(dot(surface.normal, normalize(l - ray.direction)), F(0.0F));
        const F glint32 = square(square(square(square(square(glint)))));

        path.light += base * F(ambient * weight);
        shadow.ray = {surface.above(), l, dot(to_light, l), hit.found && facing > F(0.0F), {}};
        shadow.light = base * (facing * (diffuse * weight)) + glint32 * (specular * weight);
        ray = {surface.above(),
               reflect(ray.direction, surface.normal),
               F(unlimited_distance),
               hit.found,
               {}};
    }
};

}  // namespace twinray
