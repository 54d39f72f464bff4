#pragma once

#include "core/shading/bsdf/bsdf.hpp"
#include "core/shading/lights/sample_lights.hpp"
#include "core/shading/looks/studio/guide.hpp"
#include "core/shading/looks/studio/studio.hpp"

namespace twinray {

template <class F>
struct TracedPath : StudioPath<F> {
    Sampler<F> sampler;
    /// With which the ray was drawn at the last surface that sampled the lights for it, or
    /// `unmatched_pdf` if none did. Shadow rays go straight through glass, so glass leaves it as it
    /// is.
    F pdf;
    /// The way from that surface.
    F since_sampled;
    /// That surface was the floor, which samples the key light alone.
    Mask<F> floor_sampled;
    /// The share of `weight` that the fill light may still stand in for, and the distance that
    /// needs.
    F fill_share;
    F fill_reach;
    /// That of the solid that the ray is in.
    Vec3<F> absorption;
    /// Once glass has split the light: -1 for red, 0 for green or 1 for blue.
    F wavelength;
    Mask<F> is_split;

    /// Calls `copy(member, other's member)` for each member that differs within a sample.
    template <class Copy>
    TWINRAY_SHARED void copy_to(TracedPath& other, const Copy& copy) const {
        StudioPath<F>::copy_to(other, copy);
        copy(sampler.pixel, other.sampler.pixel);
        copy(pdf, other.pdf);
        copy(since_sampled, other.since_sampled);
        copy(floor_sampled, other.floor_sampled);
        copy(fill_share, other.fill_share);
        copy(fill_reach, other.fill_reach);
        copy(absorption, other.absorption);
        copy(wavelength, other.wavelength);
        copy(is_split, other.is_split);
    }
};

/// The studio's path tracer. Each surface takes one sample of the lights and one of its BSDF,
/// weighed by multiple importance sampling, and paths end by Russian roulette.
template <class F, bool layered>
struct PathShader : StudioShader<F> {
    using Base = StudioShader<F>;
    using Path = TracedPath<F>;
    using Guide = GuideShader<F, layered>;
    static constexpr bool refines = true;
    static constexpr bool is_layered = layered;

    TWINRAY_SHARED static Path start(const FrameParams& frame, const Sampler<F>& sampler) {
        Path path{};
        Base::begin(frame, path);
        path.sampler = sampler;
        path.pdf = F(unmatched_pdf);
        path.fill_share = F(frame.studio.fill);
        return path;
    }

    TWINRAY_SHARED static void shade(const FrameParams& frame, int depth, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        const Ray<F> arrived = ray;
        const Mask<F> escaped = arrived.live && !hit.found && !path.from_floor;
        const Mask<F> indirect = path.pdf < F(sharp_pdf) || path.surfaces >= F(direct_surfaces);
        const Points points(path.sampler, depth);
        Base::clear(ray, shadow);
        if (any(escaped))
            Base::take(escape(frame, arrived, escaped, points, path), escaped, ray, path, shadow);
        if (any(hit.found)) {
            Base::arrive_at_model(frame, arrived, hit, path);
            Base::take(leave_model(frame, arrived, hit, points, path), hit.found, ray, path,
                       shadow);
        }
        path.from_floor = escaped;
        shadow.light *= dimming(frame, path, indirect, shadow.light);
        shadow.ray.live = largest(shadow.light) > F(0.0F);

        // Even a path that loses nothing has a small chance to end, once it is long.
        constexpr float surely_survives = 0.5F;
        const F most = select(path.surfaces > F(12.0F), F(0.9F), F(1.0F));
        const F survival =
            select(path.surfaces > F(1.0F), min(largest(path.weight) * (1 / surely_survives), most),
                   min(largest(path.weight) * 50.0F, F(1.0F)));
        ray.live = ray.live && points.choice.y < survival && Mask<F>(depth + 1 < Base::max_depth);
        path.weight *= 1.0F / max(survival, F(1e-10F));
    }

    TWINRAY_SHARED static Vec4<F> result(const Path& path) {
        // One sample that is not a number would spoil its pixel for good.
        return {only(abs(path.light.x + path.light.y + path.light.z) < F(1e20F), path.light),
                select(abs(path.clearness) < F(1e20F), 1.0F - path.clearness, F(1.0F))};
    }

private:
    /// A ray drawn with a higher density is as good as a mirror's.
    static constexpr float sharp_pdf = 2000;
    /// A path that has spread over a wider angle, in radians, shows no detail.
    static constexpr float matt_blur = 0.5F;
    /// What a path finds after more surfaces than a pane has counts as bounced light.
    static constexpr float direct_surfaces = 2;
    /// After exposure, where 1 is white.
    static constexpr float brightest_indirect = 6;

    /// One surface's random numbers. Purpose 0 places the sample in its pixel.
    struct Points {
        TWINRAY_SHARED Points(const Sampler<F>& sampler, int depth)
            : choice(sampler.point(4 * depth + 1)),
              direction(sampler.point(4 * depth + 2)),
              light_choice(sampler.point(4 * depth + 3)),
              light(sampler.point(4 * depth + 4)) {}

        /// The lobe, and the roulette.
        Vec2<F> choice;
        Vec2<F> direction;
        Vec2<F> light_choice;
        Vec2<F> light;
    };

    /// The factor that limits light in the lanes where it has bounced: one bright sample would
    /// outlast hundreds of others. The limit rises as samples outweigh it, so no light is lost in
    /// the end.
    TWINRAY_SHARED static F dimming(const FrameParams& frame, const Path& path,
                                    const Mask<F>& indirect, const Vec3<F>& light) {
        constexpr float first_samples = 8;
        const float samples = frame.is_live ? 0 : static_cast<float>(path.sampler.sample);
        const float rise = samples > first_samples ? sqrt(samples / first_samples) : 1;
        const F brightest(brightest_indirect * rise / frame.studio.exposure);
        return select(indirect, brightest / max(largest(light), brightest), F(1.0F));
    }

    /// Dims what a path finds after two reflections, one of them blurred, or after more surfaces.
    TWINRAY_SHARED static Vec3<F> dimmed_if_indirect(const FrameParams& frame, const Path& path,
                                                     const Vec3<F>& light) {
        const Mask<F> indirect =
            (path.bounces > F(1.0F) && path.blur > F(0.1F)) || path.surfaces > F(direct_surfaces);
        return light * dimming(frame, path, indirect, light * path.weight);
    }

    TWINRAY_SHARED static Bounce<F> escape(const FrameParams& frame, const Ray<F>& ray,
                                           const Mask<F>& escaped, const Points& points,
                                           Path& path) {
        const Studio& studio = frame.studio;
        Vec3<F> sky(F(0.0F));
        if (studio.sky.is_panorama || any(escaped && path.bounces > F(0.0F))) {
            const Mask<F> sampled = Mask<F>(!studio.floor) || ray.direction.y > F(0.0F);
            const F pdf =
                select(sampled, sky_pdf(studio.sky, studio.sky_texels, ray.direction), F(0.0F));
            sky =
                whole_sky(studio.sky, studio.sky_texels, ray.direction) * mis_weight(path.pdf, pdf);
            if (!studio.sky.is_panorama)
                sky += key_radiance(studio.sky, ray.direction) *
                       mis_weight(path.pdf, F(key_pdf(studio.sky)));
        }
        // What the floor sees through glass stands in for the sky that it has already counted.
        if (any(escaped && path.floor_sampled)) {
            set_where(path.floor_sampled, sky, Vec3<F>(F(studio.floor_sky_luminance)));
        }
        const Vec3<F> behind =
            Base::background(frame, ray, escaped, dimmed_if_indirect(frame, path, sky), path);
        Bounce<F> bounce =
            leave_floor(frame, ray, behind, sample_key_light(studio.sky, points.light).direction);
        const Mask<F> on_floor = escaped && bounce.next.live;
        if (any(on_floor)) scatter_from_floor(frame, points.choice.x, points.direction, bounce);
        set_where(escaped, path.pdf, F(1.0F));
        path.floor_sampled = path.floor_sampled || escaped;
        set_where(escaped, path.fill_share, F(0.0F));
        return bounce;
    }

    /// What a ray finds at a surface without going on: its glow, and the fill light.
    TWINRAY_SHARED static Vec3<F> light_at(const FrameParams& frame, const Ray<F>& ray,
                                           const Hit<F>& hit, const Surface<F>& surface,
                                           const MaterialInputs<F, layered>& material,
                                           const Vec3<F>& glow, Path& path) {
        const LocalLightsView& lights = frame.studio.lights;
        const Mask<F> unsampled =
            !Lanes<F>::less(hit.triangle, Int<F>(lights.unsampled_faces.first)) &&
            Lanes<F>::less(hit.triangle, Int<F>(lights.unsampled_faces.end()));
        const F pdf = emitter_pdf(
            lights, select(unsampled || path.floor_sampled, F(0.0F), material.emitter_weight),
            path.since_sampled, dot(surface.face_normal, ray.direction));
        Vec3<F> light = dimmed_if_indirect(frame, path, glow * mis_weight(path.pdf, pdf));
        if (frame.studio.fill > 0) {
            // The fill is the sky, as if what is far enough from a matt surface did not hide it.
            const F far = smooth_step(0.25F, 1.0F, hit.distance / (path.fill_reach + 1e-20F));
            const F share = select(
                hit.found && path.fill_reach > F(0.0F),
                path.fill_share * far * material.cover * (1.0F - material.transmission), F(0.0F));
            light += sky_irradiance(frame.studio.sky, ray.direction) * share;
            path.fill_share -= share;
        }
        return light;
    }

    /// Picks one channel for the rest of the path, where glass bends each its own way.
    TWINRAY_SHARED static void split_light(const Mask<F>& lanes, MaterialInputs<F, true>& material,
                                           Path& path) {
        const Mask<F> disperses =
            lanes && material.refracts && material.layers.dispersion > F(0.0F);
        if (!any(disperses)) return;
        const Mask<F> splits = disperses && !path.is_split;
        const F wavelength = floor(3.0F * path.sampler.point(4 * max_layers + 1).x) - 1.0F;
        const auto share = [&](float channel) {
            return select(wavelength == F(channel), F(3.0F), F(0.0F));
        };
        set_where(splits, path.weight, path.weight * Vec3<F>(share(-1), share(0), share(1)));
        set_where(splits, path.wavelength, wavelength);
        path.is_split = path.is_split || splits;
        material.ior +=
            (material.ior - 1.0F) * 0.025F * material.layers.dispersion * path.wavelength;
    }

    TWINRAY_SHARED static Bounce<F> leave_model(const FrameParams& frame, const Ray<F>& ray,
                                                const Hit<F>& hit, const Points& points,
                                                Path& path) {
        const Surface<F> surface = Base::sampled_surface(frame, ray, hit, path);
        auto material =
            material_inputs_at<layered, false>(frame.scene, surface, ray.direction, hit.found);
        path.since_sampled += hit.distance;
        if constexpr (layered) {
            set_where(hit.found, path.weight,
                      path.weight * transmittance(path.absorption, hit.distance));
            split_light(hit.found, material, path);
        }

        // After a matt surface, sharp reflections are blurred, so that their caustics are no
        // sparks.
        const F blur = select(material.transmission > F(0.0F), F(0.0F), square(0.3F * path.blur));
        const Bsdf<F, layered> bsdf(frame.studio.albedo, material, -ray.direction,
                                    surface.from_inside, blur,
                                    select(path.surfaces == F(0.0F), F(0.15F), F(0.0F)));
        Bounce<F> bounce;
        const Vec3<F> glow = Base::glow_of(frame, material, bsdf.albedos().coat);
        bounce.light = light_at(frame, ray, hit, surface, material, glow, path);

        // Light from behind glass has been sampled already if any surface before it was rough.
        const Mask<F> was_sampled = path.pdf < F(sharp_pdf);
        const F translucency = select(was_sampled, F(0.0F), largest(bsdf.albedos().transmitted));
        const LightSample<F> lamp =
            sample_lights(frame, surface.position, material.normal, translucency,
                          points.light_choice, points.light, hit.found);
        const Scattering<F> lit = bsdf.evaluate(lamp.direction);
        const Mask<F> from_behind = dot(lamp.direction, material.normal) < F(0.0F);
        bounce.shadow_light =
            lamp.light * lit.value * (material.cover * mis_weight(lamp.pdf, lit.pdf));
        // Only a sharp image shows the edge of a shadow.
        Vec3<F> lit_from = surface.above();
        if (const Mask<F> sharp = hit.found && path.blur < F(matt_blur); any(sharp))
            set_where(sharp, lit_from, shadow_origin(frame, surface, hit));
        bounce.shadow = {select(from_behind, surface.below(), lit_from),
                         lamp.direction,
                         lamp.distance,
                         hit.found,
                         {}};
        bounce.shadow.t_max -= dot(bounce.shadow.origin - surface.position, lamp.direction);

        bounce.passes_layer = points.choice.x >= material.cover;
        const BsdfSample<F> next = bsdf.sample(points.choice.x / material.cover, points.direction);
        const Scattering<F> sent = bsdf.evaluate(next.direction);
        const Mask<F> scatters = hit.found && !bounce.passes_layer;
        bounce.carried =
            select(bounce.passes_layer, Vec3<F>(F(1.0F)),
                   only(next.valid && sent.pdf > F(0.0F), sent.value * (1.0F / sent.pdf)));
        bounce.reflects =
            scatters && !next.transmitted && !(material.refracts && surface.from_inside);
        bounce.blur = select(next.diffuse, F(1.0F), square(material.roughness));
        // A ray that a leaning normal sends into the surface is turned out again, so no light is
        // lost.
        const Mask<F> goes_astray =
            !next.transmitted && dot(next.direction, surface.face_normal) < F(0.0F);
        Base::leave(
            ray, hit, surface,
            select(goes_astray, reflect(next.direction, surface.face_normal), next.direction),
            bounce);

        const Mask<F> is_sampled = scatters && (bounce.reflects || !was_sampled);
        set_where(is_sampled, path.pdf, sent.pdf);
        set_where(is_sampled, path.since_sampled, F(0.0F));
        path.floor_sampled = path.floor_sampled && !is_sampled;
        constexpr float reach_per_distance = 0.6F;
        set_where(bounce.reflects && bounce.blur > F(0.1F) && path.fill_reach == F(0.0F),
                  path.fill_reach, path.travelled * reach_per_distance);
        if constexpr (layered) {
            set_where(scatters && next.transmitted && material.refracts, path.absorption,
                      only(!surface.from_inside, material.layers.absorption));
        }
        return bounce;
    }
};

}  // namespace twinray
