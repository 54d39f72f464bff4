#pragma once

#include "core/shading/looks/studio/floor.hpp"
#include "core/shading/looks/studio/surface_bounce.hpp"
#include "core/shading/looks/studio/tone.hpp"

namespace twinray {

/// The studio look: a path tracer when `refined`, and its noise-free estimate otherwise.
template <class F, bool refined>
struct StudioShader : ShaderDefaults<F> {
    using Path = StudioPath<F>;

    static constexpr int max_depth = max_layers;
    static constexpr float max_surfaces = refined ? 14 : 7;
    static constexpr bool multisampled = true;
    static constexpr bool refines = refined;
    static constexpr bool black_background = false;

    TWINRAY_SHARED static Path start(const FrameParams& frame, const Sampler<F>& sampler) {
        Path path{};
        path.weight = Vec3<F>(F(1.0F));
        path.travelled = F(frame.start);
        path.blur = F(frame.pixel_angle);
        path.sampler = sampler;
        return path;
    }

    TWINRAY_SHARED static void shade(const FrameParams& frame, int depth, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        const Ray<F> arrived = ray;
        const Mask<F> escaped = arrived.live && !hit.found && !path.from_floor;
        ray.live = Mask<F>(false);
        shadow.light = Vec3<F>(F(0.0F));
        ray.passed.until = F(0.0F);
        shadow.ray = ray;
        if (any(escaped)) {
            const Vec3<F> behind = background(frame, arrived, escaped, path);
            take(frame, leave_floor<refined>(frame, depth, arrived, path, behind), escaped, ray,
                 path, shadow);
        }
        if (any(hit.found)) {
            arrive_at_model(frame, arrived, hit, path);
            take(frame, leave_model<refined>(frame, depth, arrived, hit, path), hit.found, ray,
                 path, shadow);
        }
        path.from_floor = escaped;
        shadow.ray.direction = toward_key_light(frame.studio.sky, depth, path);
        shadow.ray.t_max = F(unlimited_distance);
        // A glimmer too faint to see, such as clear glass has away from its highlight, casts no
        // ray.
        shadow.ray.live = largest(shadow.light) > F(negligible_share);
        path.add(only(!shadow.ray.live, shadow.light));
    }

    template <class Tracer>
    TWINRAY_SHARED static void cast_shadows(const FrameParams& frame, Tracer& tracer,
                                            Groups<Ray<F>, Tracer>& rays,
                                            Groups<Vec3<F>, Tracer>& light) {
        cast_tinted_shadows(frame, tracer, rays, light);
    }

    TWINRAY_SHARED static void add_light(Path& path, const Vec3<F>& light) { path.add(light); }

    TWINRAY_SHARED static Vec4<F> result(const Path& path) {
        // One sample of a tiny bright highlight would otherwise outlast hundreds of others.
        constexpr float brightest_sample = 24;
        const F dimming = brightest_sample / max(largest(path.light), F(brightest_sample));
        return {path.light * dimming, 1.0F - path.clearness};
    }

    TWINRAY_SHARED static Int<F> develop(const Vec4<F>& mean, const Int<F>& pixel) {
        const F alpha = saturate(mean.w);
        const Vec3<F> light = Vec3<F>(mean) * (1.0F / max(alpha, F(1e-3F)));
        return encode_pixel(saturate(tone_map(light)), alpha, dither<F>(pixel));
    }

private:
    /// What escaping rays see. Those that have not been reflected see what the camera does.
    TWINRAY_SHARED static Vec3<F> background(const FrameParams& frame, const Ray<F>& ray,
                                             const Mask<F>& escaped, Path& path) {
        const Studio& studio = frame.studio;
        const Mask<F> direct = escaped && path.bounces == F(0.0F);
        const Mask<F> sees_backdrop = direct && Mask<F>(!studio.sky.visible);
        Vec3<F> light = backdrop(frame, ray);
        if (any(escaped && !sees_backdrop)) {
            light = select(sees_backdrop, light,
                           sky_light(studio.sky.map, studio.sky_texels, ray.direction, path.blur));
        }
        if (studio.transparent_background) {
            light = select(direct, Vec3<F>(luminance(light) + 1e-3F), light);
            path.clearness_per_light = select(direct, 1.0F / light.x, path.clearness_per_light);
        }
        return light;
    }

    TWINRAY_SHARED static void arrive_at_model(const FrameParams& frame, const Ray<F>& ray,
                                               const Hit<F>& hit, Path& path) {
        // From outside, light is followed across the whole model; from inside, across part of a
        // room.
        constexpr float horizon_per_distance = 0.7F;
        path.travelled += select(hit.found, hit.distance, F(0.0F));
        path.horizon = select(path.bounces == F(0.0F) || path.from_floor,
                              path.travelled * horizon_per_distance, path.horizon);
        const Mask<F> hides_sky = hit.found && path.from_floor;
        if (!any(hides_sky)) return;
        const Vec3<F> faded = path.weight * square(1.0F - hit.distance / ray.t_max);
        path.add(only(hides_sky, -faded));
        path.weight =
            select(hides_sky, faded * F(1 / frame.studio.floor_sky_luminance), path.weight);
    }

    /// Applies a bounce in some lanes.
    TWINRAY_SHARED static void take(const FrameParams& frame, const Bounce<F>& bounce,
                                    const Mask<F>& lanes, Ray<F>& ray, Path& path,
                                    const ShadowRay<F>& shadow) {
        path.add(only(lanes, path.weight * bounce.light));
        shadow.light = select(lanes, path.weight * bounce.key_light, shadow.light);
        shadow.ray.origin = select(lanes, bounce.shadow_origin, shadow.ray.origin);
        path.weight = select(lanes, path.weight * bounce.carried, path.weight);
        path.blur = select(lanes && bounce.reflects, max(path.blur, bounce.blur), path.blur);
        path.bounces += select(lanes && bounce.reflects, F(1.0F), F(0.0F));
        ray.origin = select(lanes, bounce.next.origin, ray.origin);
        ray.direction = select(lanes, bounce.next.direction, ray.direction);
        ray.t_max = select(lanes, bounce.next.t_max, ray.t_max);
        const Mask<F> goes_on =
            lanes && bounce.next.live && largest(path.weight) > F(negligible_share);
        ray.passed = {
            select_int<F>(lanes, bounce.next.passed.rank, ray.passed.rank),
            select(lanes && bounce.passes_layer, bounce.next.passed.until, ray.passed.until)};
        path.surfaces += select(lanes && !bounce.passes_layer, F(1.0F), F(0.0F));
        const Mask<F> is_last = path.surfaces >= F(max_surfaces);
        ray.live = ray.live || (goes_on && !is_last);
        // A path still inside glass at its last surface takes the sky's mean, rather than black.
        if (any(goes_on && is_last)) {
            const Vec3<F> mean_sky(frame.studio.sky.irradiance[0]);
            path.add(only(goes_on && is_last && !bounce.reflects, path.weight * mean_sky));
        }
    }

    TWINRAY_SHARED static Vec3<F> toward_key_light(const Sky& sky, int depth, const Path& path) {
        const Vec3<F> centre(sky.key_direction);
        if (!refined) return centre;
        const Vec2<F> aside = in_disc(path.lamp_point(depth)) * F(sky.key_spread);
        return normalize(to_world_around(centre, Vec3<F>(aside, F(1.0F))));
    }
};

}  // namespace twinray
