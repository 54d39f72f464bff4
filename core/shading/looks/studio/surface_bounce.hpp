#pragma once

// How a path goes on from the model: the one place where moving and refined frames differ much.

#include "core/shading/looks/studio/bsdf.hpp"
#include "core/shading/looks/studio/path.hpp"
#include "core/shading/looks/studio/shadows.hpp"
#include "core/shading/looks/studio/sky.hpp"

namespace twinray {

/// Below this, a share of light is not worth a ray.
inline constexpr float negligible_share = 0.002F;

/// The angle that a surface's reflections are blurred over.
template <class F>
TWINRAY_SHARED F reflection_blur(const MaterialInputs<F>& material) {
    return 2.0F * square(material.roughness);
}

/// What lobes that no ray follows reflect of the unblocked sky.
template <class F>
TWINRAY_SHARED Vec3<F> unblocked_sky(const Studio& studio, const MaterialInputs<F>& material,
                                     const Vec3<F>& direction, const Vec3<F>& diffuse,
                                     const Vec3<F>& specular) {
    Vec3<F> light = diffuse * sky_irradiance(studio.sky, material.normal);
    if (any(largest(specular) > F(0.0F))) {
        light +=
            specular * sky_light(studio.sky.map, studio.sky_texels,
                                 reflect(direction, material.normal), reflection_blur(material));
    }
    return light;
}

/// A moving frame has no noise: it follows light through the surface, or else a sharp reflection.
template <class F>
TWINRAY_SHARED void follow_clearest_lobe(const FrameParams& frame, const Surface<F>& surface,
                                         const MaterialInputs<F>& material, const Lobes<F>& lobes,
                                         const Vec3<F>& direction, const Mask<F>& may_reflect,
                                         Bounce<F>& bounce) {
    const Mask<F> passes = largest(lobes.through) > F(negligible_share);
    const F sharpness =
        select(may_reflect && !passes, smooth_step(0.4F, 0.15F, material.roughness), F(0.0F));
    bounce.reflects = !passes;
    bounce.carried = select(passes, lobes.through, lobes.specular * sharpness);
    bounce.next.direction =
        select(passes, transmitted(material, surface.from_inside, direction, material.normal),
               reflect(direction, material.normal));
    bounce.blur = reflection_blur(material);
    bounce.light += unblocked_sky(frame.studio, material, direction, lobes.diffuse,
                                  lobes.specular * (1.0F - sharpness));
}

/// A refined frame follows one lobe by chance.
template <class F>
TWINRAY_SHARED void follow_random_lobe(const FrameParams& frame, int depth,
                                       const StudioPath<F>& path, const Surface<F>& surface,
                                       const MaterialInputs<F>& material, const Lobes<F>& lobes,
                                       const Vec3<F>& direction, const Mask<F>& may_reflect,
                                       Bounce<F>& bounce) {
    if (any(!may_reflect)) {
        bounce.light +=
            unblocked_sky(frame.studio, material, direction, only(!may_reflect, lobes.diffuse),
                          only(!may_reflect, lobes.specular));
    }
    // Square roots favour faint lobes, whose reflections of lamps would otherwise be noisy.
    const F diffuse_odds = select(may_reflect, sqrt(largest(lobes.diffuse)), F(0.0F));
    const F specular_odds = select(may_reflect, sqrt(largest(lobes.specular)), F(0.0F));
    const F through_odds = sqrt(largest(lobes.through));
    const F all_odds = diffuse_odds + specular_odds + through_odds;
    const F choice = path.choice_point(depth).x * all_odds;
    const Mask<F> diffuse = choice < diffuse_odds;
    bounce.reflects = choice < diffuse_odds + specular_odds;
    const F odds =
        select(diffuse, diffuse_odds, select(bounce.reflects, specular_odds, through_odds));
    bounce.carried =
        select(diffuse, lobes.diffuse, select(bounce.reflects, lobes.specular, lobes.through)) *
        (all_odds / (odds + 1e-20F));

    const Vec2<F> point = path.direction_point(depth);
    const Vec3<F> facet = visible_facet(material, direction, point);
    Vec3<F> back =
        select(diffuse, cosine_weighted(material.normal, point), reflect(direction, facet));
    // A ray that a leaning normal sends into the surface is turned out again, so no light is lost.
    back =
        select(dot(back, surface.face_normal) < F(0.0F), reflect(back, surface.face_normal), back);
    bounce.next.direction =
        select(bounce.reflects, back, transmitted(material, surface.from_inside, direction, facet));
    bounce.next.t_max = select(diffuse, path.horizon, bounce.next.t_max);
    bounce.blur = select(diffuse, F(0.4F), 0.4F * reflection_blur(material));
}

template <bool refined, class F>
TWINRAY_SHARED Bounce<F> leave_model(const FrameParams& frame, int depth, const Ray<F>& ray,
                                     const Hit<F>& hit, const StudioPath<F>& path) {
    const Sky& sky = frame.studio.sky;
    const Surface<F> surface = surface_at(frame, ray, hit, path.travelled);
    MaterialInputs<F> material = material_inputs_at(frame.scene, surface, hit.found);
    material.normal = facing_ray(material.normal, ray.direction);
    const Lobes<F> lobes = lobes_of(material, ray.direction);

    // A highlight that is seen by way of a blurred reflection is blurred too, or it would sparkle.
    const F spread = max(F(sky.key_spread), 2.5F * path.blur);

    Bounce<F> bounce;
    bounce.light = material.emission * material.cover;
    bounce.key_light = Vec3<F>(sky.key_light) * lamp_response(material, lobes, ray.direction,
                                                              Vec3<F>(sky.key_direction), spread);
    bounce.shadow_origin = shadow_origin(frame, surface, hit);
    bounce.next.t_max = F(unlimited_distance);
    const Mask<F> may_reflect = path.bounces < F(max_bounces<refined>);
    if (refined) {
        follow_random_lobe(frame, depth, path, surface, material, lobes, ray.direction, may_reflect,
                           bounce);
    } else {
        follow_clearest_lobe(frame, surface, material, lobes, ray.direction, may_reflect, bounce);
    }
    const Mask<F> crosses =
        !bounce.reflects && dot(bounce.next.direction, surface.face_normal) < F(0.0F);
    bounce.passes_layer = !bounce.reflects && material.cover < F(1.0F) && !bends(material);
    const Ray<F> through = through_layer(ray, hit, surface);
    bounce.next.origin = select(bounce.passes_layer, through.origin,
                                select(crosses, surface.below(), surface.above()));
    bounce.next.passed = through.passed;
    bounce.next.live = Mask<F>(true);
    return bounce;
}

}  // namespace twinray
