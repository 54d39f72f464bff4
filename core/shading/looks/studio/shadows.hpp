#pragma once

#include "core/shading/integrator.hpp"
#include "core/shading/looks/studio/material_inputs.hpp"

namespace twinray {

/// Where a shadow ray starts: on the curved surface that the vertex normals describe, so that flat
/// triangles leave no blocky shadow edge (Hanika 2021, "Hacking the shadow terminator").
template <class F>
TWINRAY_SHARED Vec3<F> shadow_origin(const FrameParams& frame, const Surface<F>& surface,
                                     const Hit<F>& hit) {
    if (frame.flat_normals) return surface.above();
    const auto corners = corner_positions(frame.scene, surface);
    const auto normals = corner_normals(frame.scene, surface);
    const auto lift = [&](int corner) {
        const Vec3<F>& normal = normals[corner];
        const F height = dot(corners[corner] - surface.position, normal);
        return max(height * dot(normal, surface.face_normal), F(0.0F));
    };
    return surface.above() + surface.face_normal * (lift(0) * (1.0F - hit.u - hit.v) +
                                                    lift(1) * hit.u + lift(2) * hit.v);
}

template <class F>
TWINRAY_SHARED Mask<F> lets_light_through(const SceneView& scene, const Hit<F>& hit) {
    Mask<F> clear(false);
    if (!scene.lets_light_through || !any(hit.found)) return clear;
    const auto materials = bit_cast<Int<F>>(Lanes<F>::gather_record(scene.faces, hit.triangle)[3]);
    for_each_distinct<F>(materials, hit.found, [&](std::uint32_t index, const Mask<F>& same) {
        if (scene.materials[index].lets_light_through()) clear = clear || same;
    });
    return clear;
}

/// Dims a shadow ray's light by the surface that it has met, and moves the ray past it.
template <class F>
TWINRAY_SHARED void pass_surface(const FrameParams& frame, const Hit<F>& hit, Ray<F>& ray,
                                 Vec3<F>& light) {
    // Solid glass bends light away from the straight path, so its shadow is darker than a pane's.
    constexpr float solid_clarity = 0.72F;
    constexpr float pane_clarity = 0.95F;
    const Surface<F> surface = surface_at(frame, ray, hit, F(frame.start));
    Mask<F> layer(false);
    for_each_distinct<F>(
        surface.material, hit.found, [&](std::uint32_t index, const Mask<F>& same) {
            const Material& material = frame.scene.materials[index];

            const float clarity =
                material.transmission * (material.solid ? solid_clarity : pane_clarity);
            const Vec3<F> tint = clarity > 0 ? painted(frame.scene, material, surface) * F(clarity)
                                             : Vec3<F>(F(0.0F));
            const Vec3<F> passed =
                lerp(Vec3<F>(F(1.0F)), tint, cover_of(frame.scene, material, surface));
            light = select(same, light * passed, light);
            if (material.alpha_mode != AlphaMode::opaque) layer = layer || same;
        });
    const Ray<F> through = through_layer(ray, hit, surface);
    ray.origin = select(layer, through.origin, surface.below());
    ray.passed = {through.passed.rank, select(layer, through.passed.until, F(0.0F))};
}

/// Shadows through cut-outs and glass. Most rays meet nothing or something opaque, which one quick
/// query tells; only the others walk through their surfaces in order.
template <class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void cast_tinted_shadows(const FrameParams& frame, Tracer& tracer,
                                        Groups<Ray<F>, Tracer>& rays,
                                        Groups<Vec3<F>, Tracer>& light) {
    Groups<Hit<F>, Tracer> hits;
    Groups<Mask<F>, Tracer> reached;
    tracer.template trace<Query::any_hit>(rays, hits, Sight::of_light);
    for (int g = 0; g < Tracer::groups; ++g) {
        reached[g] = rays[g].live && !hits[g].found;
        rays[g].live = lets_light_through(frame.scene, hits[g]);
    }
    for (int layer = 0; layer < max_layers && Tracer::any_live(rays); ++layer) {
        tracer.template trace<Query::closest_hit>(rays, hits, Sight::of_light);
        for (int g = 0; g < Tracer::groups; ++g) {
            reached[g] = reached[g] || (rays[g].live && !hits[g].found);
            rays[g].live = hits[g].found;
            if (!any(rays[g].live)) continue;
            pass_surface(frame, hits[g], rays[g], light[g]);
            rays[g].live = rays[g].live && largest(light[g]) > F(1e-3F);
        }
    }
    for (int g = 0; g < Tracer::groups; ++g) rays[g].live = reached[g];
}

}  // namespace twinray
