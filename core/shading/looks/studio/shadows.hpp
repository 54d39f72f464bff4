#pragma once

#include "core/shading/bsdf/bsdf.hpp"
#include "core/shading/integrator.hpp"
#include "core/shading/looks/studio/path.hpp"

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
    const F height = lift(0) * (1.0F - hit.u - hit.v) + lift(1) * hit.u + lift(2) * hit.v;
    return surface.above() + surface.face_normal * select(is_cap(hit), F(0.0F), height);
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

/// What passes straight through a material's surface, of the light that meets it.
template <class F>
TWINRAY_SHARED Vec3<F> clarity_of(const SceneView& scene, const Material& material,
                                  const Surface<F>& surface, const Ray<F>& ray, const Hit<F>& hit) {
    if (material.transmission == 0) return Vec3<F>(F(0.0F));
    F share(material.transmission);
    F metallic(material.metallic);
    TWINRAY_KEEP_LOOP
    for (const bool of_metal : {false, true}) {
        const TextureUse& use =
            of_metal ? material.metallic_roughness_texture : material.transmission_texture;
        if (!use.present()) continue;
        const Vec4<F> texel = texture_at<DataTexels>(scene, use, surface);
        share *= of_metal ? F(1.0F) : texel.x;
        metallic *= of_metal ? texel.z : F(1.0F);
    }
    const F reflected = lerp(F(normal_reflectance(material.ior)), F(1.0F),
                             schlick_rise(abs(dot(surface.normal, ray.direction))));
    const F inside = select(surface.from_inside && Mask<F>(material.solid), hit.distance, F(0.0F));
    const Vec3<F> colour = saturate(surface_colour(scene, material, surface));
    return (material.refracts() ? tint_of_each_side(colour) : colour) *
           transmittance(Vec3<F>(material.absorption), inside) *
           (share * (1.0F - metallic) * (1.0F - reflected));
}

/// Dims a shadow ray's light by the surface that it has met, and moves the ray past it.
template <class F>
TWINRAY_RARE void pass_surface(const FrameParams& frame, const Hit<F>& hit, Ray<F>& ray,
                               Vec3<F>& light) {
    const Surface<F> surface = surface_at(frame, ray, hit, F(frame.start));
    Mask<F> layer(false);
    for_each_distinct<F>(
        surface.material, hit.found, [&](std::uint32_t index, const Mask<F>& same) {
            const Material& material = frame.scene.materials[index];
            const Vec3<F> passed =
                lerp(Vec3<F>(F(1.0F)), clarity_of(frame.scene, material, surface, ray, hit),
                     cover_of(frame.scene, material, surface));
            light = select(same, light * passed, light);
            if (material.alpha_mode != AlphaMode::opaque) layer = layer || same;
        });
    const Ray<F> through = through_layer(ray, hit, surface);
    ray.origin = select(layer, through.origin, surface.below());
    ray.t_max = through.t_max - 2.0F * surface.offset;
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
            rays[g].live = rays[g].live && largest(light[g]) > F(1e-4F) && rays[g].t_max > F(0.0F);
        }
    }
    for (int g = 0; g < Tracer::groups; ++g) rays[g].live = reached[g];
}

}  // namespace twinray
