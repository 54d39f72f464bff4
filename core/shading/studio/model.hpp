#pragma once

// How a path goes on from the model: the one place where moving and refined frames differ much.

#include "core/shading/studio/path.hpp"
#include "core/shading/studio/scattering.hpp"
#include "core/shading/studio/shadows.hpp"
#include "core/shading/studio/sky.hpp"

namespace twinray {

/// Below this, a share of light is not worth a ray.
inline constexpr float negligible_share = 0.002F;

/// The angle that a surface's reflections are blurred over.
template <class F>
TWINRAY_SHARED F reflection_blur(const Finish<F>& finish) {
    return 2.0F * square(finish.roughness);
}

/// What lobes that no ray follows reflect of the unblocked sky.
template <class F>
TWINRAY_SHARED Vec3<F> unblocked_sky(const Studio& studio, const Finish<F>& finish,
                                     const Vec3<F>& direction, const Vec3<F>& diffuse,
                                     const Vec3<F>& specular) {
    Vec3<F> light = diffuse * sky_irradiance(studio.sky, finish.normal);
    if (any(largest(specular) > F(0.0F))) {
        light += specular * sky_light(studio.sky.map, studio.sky_texels,
                                      mirrored(direction, finish.normal), reflection_blur(finish));
    }
    return light;
}

/// A moving frame has no noise: it follows light through the surface, or else a sharp reflection.
template <class F>
TWINRAY_SHARED void follow_clearest_lobe(const Frame& frame, const Surface<F>& surface,
                                         const Finish<F>& finish, const Lobes<F>& lobes,
                                         const Vec3<F>& direction, const Mask<F>& may_reflect,
                                         Step<F>& step) {
    const Mask<F> passes = largest(lobes.through) > F(negligible_share);
    const F sharpness =
        select(may_reflect && !passes, smooth_step(0.4F, 0.15F, finish.roughness), F(0.0F));
    step.reflects = !passes;
    step.carried = select(passes, lobes.through, lobes.specular * sharpness);
    step.next.direction =
        select(passes, transmitted(finish, surface.from_inside, direction, finish.normal),
               mirrored(direction, finish.normal));
    step.blur = reflection_blur(finish);
    step.light += unblocked_sky(frame.studio, finish, direction, lobes.diffuse,
                                lobes.specular * (1.0F - sharpness));
}

/// A refined frame follows one lobe by chance.
template <class F>
TWINRAY_SHARED void follow_random_lobe(const Frame& frame, int depth, const StudioPath<F>& path,
                                       const Surface<F>& surface, const Finish<F>& finish,
                                       const Lobes<F>& lobes, const Vec3<F>& direction,
                                       const Mask<F>& may_reflect, Step<F>& step) {
    if (any(!may_reflect)) {
        step.light +=
            unblocked_sky(frame.studio, finish, direction, only(!may_reflect, lobes.diffuse),
                          only(!may_reflect, lobes.specular));
    }
    // Square roots favour faint lobes, whose reflections of lamps would otherwise be noisy.
    const F diffuse_odds = select(may_reflect, sqrt(largest(lobes.diffuse)), F(0.0F));
    const F specular_odds = select(may_reflect, sqrt(largest(lobes.specular)), F(0.0F));
    const F through_odds = sqrt(largest(lobes.through));
    const F all_odds = diffuse_odds + specular_odds + through_odds;
    const F choice = path.choice_point(depth).x * all_odds;
    const Mask<F> diffuse = choice < diffuse_odds;
    step.reflects = choice < diffuse_odds + specular_odds;
    const F odds =
        select(diffuse, diffuse_odds, select(step.reflects, specular_odds, through_odds));
    step.carried =
        select(diffuse, lobes.diffuse, select(step.reflects, lobes.specular, lobes.through)) *
        (all_odds / (odds + 1e-20F));

    const Vec2<F> point = path.direction_point(depth);
    const Vec3<F> facet = visible_facet(finish, direction, point);
    Vec3<F> back =
        select(diffuse, cosine_weighted(finish.normal, point), mirrored(direction, facet));
    // A ray that a leaning normal sends into the surface is turned out again, so no light is lost.
    back =
        select(dot(back, surface.face_normal) < F(0.0F), mirrored(back, surface.face_normal), back);
    step.next.direction =
        select(step.reflects, back, transmitted(finish, surface.from_inside, direction, facet));
    step.next.reach = select(diffuse, path.horizon, step.next.reach);
    step.blur = select(diffuse, F(0.4F), 0.4F * reflection_blur(finish));
}

template <bool refined, class F>
TWINRAY_SHARED Step<F> leave_model(const Frame& frame, int depth, const Ray<F>& ray,
                                   const Hit<F>& hit, const StudioPath<F>& path) {
    const Sky& sky = frame.studio.sky;
    const Surface<F> surface = surface_at(frame, ray, hit, path.travelled);
    Finish<F> finish = finish_at(frame.scene, surface, hit.found);
    finish.normal = facing_ray(finish.normal, ray.direction);
    const Lobes<F> lobes = lobes_of(finish, ray.direction);

    // A highlight that is seen by way of a blurred reflection is blurred too, or it would sparkle.
    const F spread = max(F(sky.key_spread), 2.5F * path.blur);

    Step<F> step;
    step.light = finish.emission * finish.cover;
    step.key_light = Vec3<F>(sky.key_light) * lamp_response(finish, lobes, ray.direction,
                                                            Vec3<F>(sky.key_direction), spread);
    step.shadow_origin = shadow_origin(frame, surface, hit);
    step.next.reach = F(unlimited_reach);
    const Mask<F> may_reflect = path.bounces < F(max_bounces<refined>);
    if (refined) {
        follow_random_lobe(frame, depth, path, surface, finish, lobes, ray.direction, may_reflect,
                           step);
    } else {
        follow_clearest_lobe(frame, surface, finish, lobes, ray.direction, may_reflect, step);
    }
    const Mask<F> crosses =
        !step.reflects && dot(step.next.direction, surface.face_normal) < F(0.0F);
    step.next.origin = select(crosses, surface.below(), surface.above());
    step.next.live = Mask<F>(true);
    return step;
}

}  // namespace twinray
