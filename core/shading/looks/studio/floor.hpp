#pragma once

// The floor has no colour of its own: it is the background, less the light that the model keeps
// from it, plus the light that the model sends to it. So it has no edge, under any sky.

#include "core/shading/looks/studio/path.hpp"
#include "core/shading/sampling.hpp"

namespace twinray {

/// The floor's reflection fades out over this distance.
inline constexpr float floor_reflection_reach = 0.55F;

/// What the camera sees behind the model under the built-in sky: a pool of light around the model.
template <class F>
TWINRAY_SHARED Vec3<F> backdrop(const FrameParams& frame, const Ray<F>& ray) {
    const Vec3<F> near(glm::vec3(0.5F, 0.505F, 0.525F));
    const Vec3<F> far(glm::vec3(0.016F, 0.02F, 0.031F));
    const glm::vec3 base(frame.centre.x, frame.studio.floor_height, frame.centre.z);
    const Vec3<F> to_base = Vec3<F>(base) - ray.origin;
    const Vec3<F> miss =
        (to_base - ray.direction * max(dot(to_base, ray.direction), F(-frame.start))) *
        F(1 / frame.radius);
    const F spread = 0.36F * dot(miss, miss) + 0.7F * square(max(-miss.y, F(0.0F)));
    return lerp(far, near, square(1.0F / (1.0F + spread))) * F(1 / frame.studio.exposure);
}

/// The share of the floor's light that is a reflection.
inline constexpr float floor_shine = 0.14F;

/// For rays that missed the model and would otherwise see `background`. The next ray is a mirror's.
template <class F>
TWINRAY_SHARED Bounce<F> leave_floor(const FrameParams& frame, const Ray<F>& ray,
                                     const Vec3<F>& background, const Vec3<F>& to_key_light) {
    const Studio& studio = frame.studio;
    const F distance = (studio.floor_height - ray.origin.y) / ray.direction.y;
    const Vec3<F> point = ray.origin + ray.direction * distance;
    const Mask<F> meets =
        Mask<F>(studio.floor) && ray.direction.y < F(0.0F) && distance < ray.t_max;
    const Vec3<F> place = (point - Vec3<F>(frame.centre)) * F(1 / frame.radius);
    const F presence = select(meets, smooth_step(9.0F, 2.0F, dot(place, place)), F(0.0F));

    Bounce<F> bounce;
    bounce.shadow_light =
        background * (presence * (1 - floor_shine)) * Vec3<F>(studio.floor_key_share);
    bounce.light = background - bounce.shadow_light;
    bounce.carried = background * (presence * floor_shine);
    bounce.shadow = {point, to_key_light, F(unlimited_distance), meets, {}};
    bounce.next = {point,
                   Vec3<F>(ray.direction.x, -ray.direction.y, ray.direction.z),
                   F(floor_reflection_reach * frame.radius),
                   presence > F(0.0F),
                   {}};
    bounce.blur = F(0.3F);
    bounce.reflects = Mask<F>(true);
    bounce.passes_layer = Mask<F>(false);
    return bounce;
}

/// Turns the mirror ray of `leave_floor` into a glossy or a matt one, by chance.
template <class F>
TWINRAY_SHARED void scatter_from_floor(const FrameParams& frame, const F& choice,
                                       const Vec2<F>& point, Bounce<F>& bounce) {
    constexpr float glossy_chance = 0.25F;
    constexpr float gloss_width = 0.05F;
    const glm::vec3 matt_share = (1.0F - frame.studio.floor_key_share) *
                                 ((1 - floor_shine) / floor_shine / (1 - glossy_chance));
    const Mask<F> glossy = choice < F(glossy_chance);
    const Vec3<F> up(glm::vec3(0, 1, 0));
    const Vec3<F> scattered = cosine_weighted(up, point);
    const Vec3<F> blurred = normalize(bounce.next.direction + (scattered - up) * F(gloss_width));
    bounce.next.direction = select(glossy, blurred, scattered);
    bounce.next.t_max = select(glossy, bounce.next.t_max, F(unlimited_distance));
    bounce.carried *= select(glossy, Vec3<F>(F(1 / glossy_chance)), Vec3<F>(matt_share));
    bounce.blur = select(glossy, bounce.blur, F(1.0F));
}

}  // namespace twinray
