#pragma once

#include "core/shading/looks/studio/floor.hpp"
#include "core/shading/looks/studio/shadows.hpp"

namespace twinray {

/// What the studio's two shaders have in common: the background, the floor, and shadows through
/// glass.
template <class F>
struct StudioShader : ShaderDefaults<F> {
    static constexpr int max_depth = max_layers;
    static constexpr bool multisampled = true;
    static constexpr bool black_background = false;

    template <class Tracer>
    TWINRAY_SHARED static void cast_shadows(const FrameParams& frame, Tracer& tracer,
                                            Groups<Ray<F>, Tracer>& rays,
                                            Groups<Vec3<F>, Tracer>& light) {
        cast_tinted_shadows(frame, tracer, rays, light);
    }

    TWINRAY_SHARED static void add_light(StudioPath<F>& path, const Vec3<F>& light) {
        path.add(light);
    }

protected:
    TWINRAY_SHARED static void begin(const FrameParams& frame, StudioPath<F>& path) {
        path.weight = Vec3<F>(F(1.0F));
        path.travelled = F(frame.start);
        path.blur = F(frame.pixel_angle);
    }

    /// Leaves a ray and its shadow ray dead, for `take` to revive.
    TWINRAY_SHARED static void clear(Ray<F>& ray, const ShadowRay<F>& shadow) {
        ray.live = Mask<F>(false);
        ray.passed.until = F(0.0F);
        shadow.ray = ray;
        shadow.light = Vec3<F>(F(0.0F));
    }

    /// Escaping rays that have not been reflected see what the camera does, in place of `sky`.
    TWINRAY_SHARED static Vec3<F> background(const FrameParams& frame, const Ray<F>& ray,
                                             const Mask<F>& escaped, const Vec3<F>& sky,
                                             StudioPath<F>& path) {
        const Studio& studio = frame.studio;
        const Mask<F> direct = escaped && path.bounces == F(0.0F);
        if (!any(direct)) return sky;
        Vec3<F> light = studio.sky.is_panorama ? sky : select(direct, backdrop(frame, ray), sky);
        if (studio.transparent_background) {
            // Glass shows a panorama as any other surface does.
            const Mask<F> left_out =
                direct && (Mask<F>(!studio.sky.is_panorama) || path.surfaces == F(0.0F));
            light = select(left_out, Vec3<F>(luminance(light) + 1e-3F), light);
            path.clearness_per_light = select(left_out, 1.0F / light.x, path.clearness_per_light);
        }
        return light;
    }

    /// A ray from the floor that meets the model trades the sky's light for the model's.
    TWINRAY_SHARED static void arrive_at_model(const FrameParams& frame, const Ray<F>& ray,
                                               const Hit<F>& hit, StudioPath<F>& path) {
        path.travelled += select(hit.found, hit.distance, F(0.0F));
        const Mask<F> hides_sky = hit.found && path.from_floor;
        if (!any(hides_sky)) return;
        const Vec3<F> faded = path.weight * square(1.0F - hit.distance / ray.t_max);
        path.add(only(hides_sky, -faded));
        path.weight =
            select(hides_sky, faded * F(1 / frame.studio.floor_sky_luminance), path.weight);
    }

    /// The surface at a hit of a path's sample, or of its guide.
    TWINRAY_SHARED static Surface<F> sampled_surface(const FrameParams& frame, const Ray<F>& ray,
                                                     const Hit<F>& hit, const StudioPath<F>& path) {
        // Samples that are spread over the pixel filter its textures by themselves. Mirrors and
        // glass spread them further.
        Surface<F> surface = surface_at(frame, ray, hit, path.travelled);
        const F share = select(path.surfaces > F(0.0F), F(0.75F), F(0.25F));
        surface.uv_width = surface.uv_footprint * (share + 8.0F * min(path.blur, F(0.5F)));
        return surface;
    }

    /// Aims a bounce's next ray from a surface, on whichever side it leaves.
    TWINRAY_SHARED static void leave(const Ray<F>& ray, const Hit<F>& hit,
                                     const Surface<F>& surface, const Vec3<F>& direction,
                                     Bounce<F>& bounce) {
        const Mask<F> crosses = !bounce.reflects && dot(direction, surface.face_normal) < F(0.0F);
        bounce.next = {select(crosses, surface.below(), surface.above()),
                       direction,
                       F(unlimited_distance),
                       Mask<F>(true),
                       {Int<F>(0U), F(0.0F)}};
        if (!any(bounce.passes_layer)) return;
        const Ray<F> through = through_layer(ray, hit, surface);
        bounce.next.origin = select(bounce.passes_layer, through.origin, bounce.next.origin);
        bounce.next.direction = select(bounce.passes_layer, through.direction, direction);
        bounce.next.passed = through.passed;
    }

    /// Applies a bounce in some lanes.
    TWINRAY_SHARED static void take(const Bounce<F>& bounce, const Mask<F>& lanes, Ray<F>& ray,
                                    StudioPath<F>& path, const ShadowRay<F>& shadow) {
        path.add(only(lanes, path.weight * bounce.light));
        set_where(lanes, shadow.light, path.weight * bounce.shadow_light);
        set_where(lanes, shadow.ray.origin, bounce.shadow.origin);
        set_where(lanes, shadow.ray.direction, bounce.shadow.direction);
        set_where(lanes, shadow.ray.t_max, bounce.shadow.t_max);

        set_where(lanes, path.weight, path.weight * bounce.carried);
        set_where(lanes && bounce.reflects, path.blur, max(path.blur, bounce.blur));
        path.bounces += select(lanes && bounce.reflects, F(1.0F), F(0.0F));
        path.surfaces += select(lanes && !bounce.passes_layer, F(1.0F), F(0.0F));
        set_where(lanes, ray.origin, bounce.next.origin);
        set_where(lanes, ray.direction, bounce.next.direction);
        set_where(lanes, ray.t_max, bounce.next.t_max);
        ray.passed.rank = select_int<F>(lanes, bounce.next.passed.rank, ray.passed.rank);
        set_where(lanes && bounce.passes_layer, ray.passed.until, bounce.next.passed.until);
        ray.live = ray.live || (lanes && bounce.next.live);
    }

    /// What a surface gives off. An unlit one looks the same at any exposure.
    template <bool layered>
    TWINRAY_SHARED static Vec3<F> glow_of(const FrameParams& frame,
                                          const MaterialInputs<F, layered>& material,
                                          const F& coat_albedo) {
        return select(material.unlit, material.base * F(1 / frame.studio.exposure),
                      material.emission * (1.0F - coat_albedo)) *
               material.cover;
    }
};

}  // namespace twinray
