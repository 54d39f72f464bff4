#pragma once

#include "core/shading/bsdf/bsdf.hpp"
#include "core/shading/lights/sample_lights.hpp"
#include "core/shading/looks/studio/studio.hpp"

namespace twinray {

/// The studio's moving frame, which has no noise. Only one light casts a shadow. A ray follows
/// light through a surface, or else one sharp reflection; the unblocked sky stands in for the rest.
template <class F, bool layered>
struct PreviewShader : StudioShader<F> {
    using Base = StudioShader<F>;
    using Path = StudioPath<F>;
    static constexpr bool is_layered = layered;

    TWINRAY_SHARED static Path start(const FrameParams& frame, const Sampler<F>& /*sampler*/) {
        Path path{};
        Base::begin(frame, path);
        return path;
    }

    TWINRAY_SHARED static void shade(const FrameParams& frame, int /*depth*/, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        const Studio& studio = frame.studio;
        const Ray<F> arrived = ray;
        const Mask<F> escaped = arrived.live && !hit.found && !path.from_floor;
        Base::clear(ray, shadow);
        if (any(escaped)) {
            const Vec3<F> behind = Base::background(frame, arrived, escaped,
                                                    sky_seen(studio, arrived, escaped, path), path);
            Bounce<F> bounce =
                leave_floor(frame, arrived, behind, Vec3<F>(studio.sky.key_direction));
            bounce.next.live = bounce.next.live && path.bounces == F(0.0F);
            Base::take(bounce, escaped, ray, path, shadow);
        }
        if (any(hit.found)) {
            Base::arrive_at_model(frame, arrived, hit, path);
            Base::take(leave_model(frame, arrived, hit, path), hit.found, ray, path, shadow);
        }
        path.from_floor = escaped;
        drop_faint_rays(frame, escaped, ray, path, shadow);
    }

    TWINRAY_SHARED static Vec4<F> result(const Path& path) {
        return {path.light, 1.0F - path.clearness};
    }

protected:
    TWINRAY_SHARED static void drop_faint_rays(const FrameParams& frame, const Mask<F>& escaped,
                                               Ray<F>& ray, Path& path,
                                               const ShadowRay<F>& shadow) {
        // A path that is still inside glass after so many surfaces takes the sky's mean.
        constexpr float most_surfaces = 7;
        ray.live = ray.live && largest(path.weight) > F(negligible_share);
        if (const Mask<F> ends = ray.live && path.surfaces >= F(most_surfaces); any(ends)) {
            path.add(only(ends && !escaped, path.weight * Vec3<F>(frame.studio.sky.irradiance[0])));
            ray.live = ray.live && !ends;
        }
        // A glimmer too faint to see, such as clear glass has away from its highlight, casts no
        // ray.
        shadow.ray.live = largest(shadow.light) > F(negligible_share);
        path.add(only(!shadow.ray.live, shadow.light));
    }

    /// A reflection's sky lacks the key light, which the highlight stands for.
    TWINRAY_SHARED static Vec3<F> sky_seen(const Studio& studio, const Ray<F>& ray,
                                           const Mask<F>& escaped, const Path& path) {
        const Mask<F> direct = path.bounces == F(0.0F);
        Vec3<F> light(F(0.0F));
        if (any(escaped && !direct))
            light = blurred_sky(studio.sky, studio.sky_texels, ray.direction, path.blur);
        if (studio.sky.is_panorama && any(escaped && direct)) {
            set_where(direct, light, whole_sky(studio.sky, studio.sky_texels, ray.direction));
        }
        return light;
    }

    /// The angle that reflections are blurred over.
    TWINRAY_SHARED static F blur_of(const F& roughness) { return 2.0F * square(roughness); }

    /// The strongest distant light gets the shadow ray. Others are left out, since they would shine
    /// through walls; lamps nearby cast no shadow.
    TWINRAY_SHARED static void add_lamps(const Studio& studio, const Vec3<F>& position,
                                         const MaterialInputs<F, layered>& material,
                                         const Bsdf<F, layered>& bsdf, Bounce<F>& bounce) {
        constexpr std::uint32_t most_lamps = 8;
        const std::uint32_t lamps =
            studio.lights.punctual_count < most_lamps ? studio.lights.punctual_count : most_lamps;
        glm::vec3 toward_sun = studio.sky.key_direction;
        glm::vec3 sun = studio.sky.key_light * float{pi};
        TWINRAY_KEEP_LOOP
        for (std::uint32_t i = 0; i <= lamps; ++i) {
            LightSample<F> lamp{Vec3<F>(toward_sun), F(0.0F), Vec3<F>(sun), F(0.0F)};
            if (i < lamps) {
                const PunctualLight& light = studio.lights.punctual[i];
                if (light.directional && luminance(light.intensity) > luminance(sun)) {
                    toward_sun = -light.direction;
                    sun = light.intensity;
                }
                if (light.directional) continue;
                lamp = toward_punctual(light, position);
            }
            const Mask<F> in_front = dot(lamp.direction, material.normal) > F(0.0F);
            bounce.shadow_light =
                only(in_front, lamp.light * bsdf.evaluate(lamp.direction).value * material.cover);
            if (i < lamps) bounce.light += bounce.shadow_light;
        }
        bounce.shadow.direction = Vec3<F>(toward_sun);
    }

    /// Adds a reflection: the share of it that the next ray follows, and the sky for the rest.
    TWINRAY_SHARED static void add_reflection(const Studio& studio, const Vec3<F>& albedo,
                                              const F& roughness, const Vec3<F>& mirrored,
                                              const Mask<F>& may_follow, Vec3<F>& direction,
                                              Bounce<F>& bounce) {
        const F sharpness = select(may_follow, smooth_step(0.4F, 0.15F, roughness), F(0.0F));
        set_where(may_follow, bounce.carried, albedo * sharpness);
        set_where(may_follow, bounce.blur, blur_of(roughness));
        set_where(may_follow, direction, mirrored);
        const Vec3<F> rest = albedo * (1.0F - sharpness);
        if (any(largest(rest) > F(0.0F)))
            bounce.light +=
                rest * blurred_sky(studio.sky, studio.sky_texels, mirrored, blur_of(roughness));
    }

    TWINRAY_SHARED static Bsdf<F, layered> bsdf_at(const Studio& studio, const Ray<F>& ray,
                                                   const Surface<F>& surface,
                                                   const MaterialInputs<F, layered>& material,
                                                   const Path& path) {
        // The lamp's size widens its highlight (Karis 2013), as does a blurred reflection on the
        // way.
        const F spread = 0.35F * max(F(studio.sky.key_spread), 2.5F * path.blur);
        return Bsdf<F, layered>(studio.albedo, material, -ray.direction, surface.from_inside,
                                square(spread), F(0.0F));
    }

    TWINRAY_SHARED static Bounce<F> leave_model(const FrameParams& frame, const Ray<F>& ray,
                                                const Hit<F>& hit, Path& path) {
        const Surface<F> surface = surface_at(frame, ray, hit, path.travelled);
        const auto material =
            material_inputs_at<layered, true>(frame.scene, surface, ray.direction, hit.found);
        return scatter(frame, ray, hit, surface, material,
                       bsdf_at(frame.studio, ray, surface, material, path), path);
    }

    TWINRAY_SHARED static Bounce<F> scatter(const FrameParams& frame, const Ray<F>& ray,
                                            const Hit<F>& hit, const Surface<F>& surface,
                                            const MaterialInputs<F, layered>& material,
                                            const Bsdf<F, layered>& bsdf, Path& path) {
        const Studio& studio = frame.studio;
        if constexpr (layered) {
            set_where(hit.found && material.refracts && surface.from_inside, path.weight,
                      path.weight * transmittance(material.layers.absorption, hit.distance));
        }
        const Albedos<F>& albedos = bsdf.albedos();

        Bounce<F> bounce;
        bounce.light =
            Base::glow_of(frame, material, albedos.coat) +
            albedos.diffuse * material.cover * sky_irradiance(studio.sky, material.normal);
        bounce.shadow = {shadow_origin(frame, surface, hit),
                         Vec3<F>(studio.sky.key_direction),
                         F(unlimited_distance),
                         hit.found,
                         {}};

        add_lamps(studio, surface.position, material, bsdf, bounce);

        bounce.carried = albedos.transmitted * material.cover + (1.0F - material.cover);
        bounce.reflects = largest(bounce.carried) <= F(negligible_share);
        const Mask<F> bends = material.refracts && material.transmission > F(0.0F);
        bounce.passes_layer = !bounce.reflects && material.cover < F(1.0F) && !bends;
        bounce.blur = F(0.0F);
        Vec3<F> direction = any(bends) ? bsdf.transmitted_direction() : ray.direction;
        // What cannot leave solid glass is reflected within it, which counts as going on.
        const Mask<F> trapped = bends && surface.from_inside && bounce.reflects;
        Mask<F> may_follow = bounce.reflects && path.bounces == F(0.0F) && !trapped;
        if constexpr (layered) {
            const LayerInputs<F>& layers = material.layers;
            const Mask<F> coat_is_sharper = layers.coat > F(0.0F) &&
                                            (layers.coat_roughness < material.roughness) &&
                                            material.roughness > F(0.15F);
            add_reflection(studio, Vec3<F>(albedos.coat * material.cover), layers.coat_roughness,
                           reflect(ray.direction, layers.coat_normal),
                           may_follow && coat_is_sharper, direction, bounce);
            may_follow = may_follow && !coat_is_sharper;
        }
        const Vec3<F> specular = albedos.specular * material.cover;
        add_reflection(studio, only(!trapped, specular), material.roughness,
                       reflect(ray.direction, material.normal), may_follow, direction, bounce);
        set_where(trapped, bounce.carried, specular);
        bounce.reflects = bounce.reflects && !trapped;
        Base::leave(ray, hit, surface, direction, bounce);
        return bounce;
    }
};

}  // namespace twinray
