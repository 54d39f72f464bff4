#pragma once

#include "core/film/guides.hpp"
#include "core/shading/looks/studio/preview.hpp"

namespace twinray {

/// Finds the denoiser's guides. It is the moving frame without its hard shadows on matt surfaces,
/// which would show through the soft ones.
template <class F, bool layered>
struct GuideShader : PreviewShader<F, layered> {
    using Base = StudioShader<F>;
    using Preview = PreviewShader<F, layered>;

    struct Path : StudioPath<F> {
        Guides<F> guides;
        /// Whether the normal and the depth are final.
        Mask<F> has_surface;
    };

    TWINRAY_SHARED static Path start(const FrameParams& frame, const Sampler<F>& /*sampler*/) {
        Path path{};
        Base::begin(frame, path);
        return path;
    }

    TWINRAY_SHARED static void shade(const FrameParams& frame, int depth, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        const Ray<F> arrived = ray;
        const Mask<F> escaped = arrived.live && !hit.found;
        if (depth == 0) path.guides.first_hit = hit;
        Base::clear(ray, shadow);
        if (any(escaped)) escape(frame, arrived, escaped, path);
        if (any(hit.found)) {
            path.travelled += select(hit.found, hit.distance, F(0.0F));
            Base::take(leave_model(frame, arrived, hit, path), hit.found, ray, path, shadow);
        }
        Preview::drop_faint_rays(frame, escaped, ray, path, shadow);
    }

    TWINRAY_SHARED static Guides<F> guides_of(const FrameParams& frame, const Path& path) {
        constexpr float darkest = 0.002F;
        Guides<F> guides = path.guides;
        const Vec3<F> reflected = path.light - guides.emitted;
        guides.shading += F(darkest / frame.studio.exposure);
        for (int c = 0; c < 3; ++c)
            guides.shading[c] +=
                select(reflected[c] > F(0.0F), min(reflected[c], F(1e6F)), F(0.0F));
        guides.shading = only(guides.depth > F(0.0F), guides.shading);
        return guides;
    }

private:
    /// Below this, a reflection shows the key light's disc rather than a highlight.
    TWINRAY_SHARED static F polish_of(const F& blur) { return smooth_step(0.03F, 0.01F, blur); }

    TWINRAY_SHARED static void note_surface(const Mask<F>& lanes, const Vec3<F>& normal,
                                            const F& depth, Path& path) {
        set_where(lanes, path.guides.normal, normal);
        set_where(lanes, path.guides.depth, depth);
    }

    TWINRAY_SHARED static void escape(const FrameParams& frame, const Ray<F>& ray,
                                      const Mask<F>& escaped, Path& path) {
        constexpr float far_per_radius = 8;
        const Sky& sky = frame.studio.sky;
        Vec3<F> seen = Preview::sky_seen(frame.studio, ray, escaped, path);
        if (!sky.is_panorama) seen += key_radiance(sky, ray.direction) * polish_of(path.blur);
        const Vec3<F> behind = Base::background(frame, ray, escaped, seen, path);
        path.add(only(escaped, path.weight * behind));

        const Mask<F> open = escaped && !path.has_surface;
        const Mask<F> is_left_out = path.clearness_per_light > F(0.0F);
        const Ray<F> off_floor = leave_floor(frame, ray, behind, Vec3<F>(sky.key_direction)).next;
        const Mask<F> on_floor = open && off_floor.live;
        note_surface(on_floor, Vec3<F>(glm::vec3(0, 1, 0)),
                     path.travelled + dot(off_floor.origin - ray.origin, ray.direction), path);
        // A shadow on a transparent floor is all alpha, which is not divided.
        set_where(on_floor && is_left_out, path.guides.shading, Vec3<F>(F(1.0F)));
        note_surface(open && !on_floor && path.guides.depth > F(0.0F), -ray.direction,
                     path.travelled + far_per_radius * frame.radius, path);
        set_where(open && path.guides.depth == F(0.0F), path.guides.emitted, path.light);
    }

    /// Whether what a surface shows keeps its shape, so that it can be taken for the surface.
    TWINRAY_SHARED static Mask<F> shows_an_image(const FrameParams& frame,
                                                 const Surface<F>& surface,
                                                 const MaterialInputs<F, layered>& material,
                                                 const Mask<F>& lanes) {
        const Mask<F> is_clear = lanes && material.roughness < F(0.05F) &&
                                 max(material.metallic, material.transmission) > F(0.95F);
        if (!any(is_clear)) return is_clear;
        const auto normals = corner_normals(frame.scene, surface);
        const Mask<F> is_flat =
            dot(normals[0], normals[1] + normals[2]) >= 1.99999F * dot(normals[0], normals[0]);
        return is_clear && (is_flat || (material.transmission > F(0.0F) && !material.refracts));
    }

    TWINRAY_SHARED static Bounce<F> leave_model(const FrameParams& frame, const Ray<F>& ray,
                                                const Hit<F>& hit, Path& path) {
        const Studio& studio = frame.studio;
        const Surface<F> surface = Base::sampled_surface(frame, ray, hit, path);
        const auto material =
            material_inputs_at<layered, false>(frame.scene, surface, ray.direction, hit.found);
        const Bsdf<F, layered> bsdf = Preview::bsdf_at(studio, ray, surface, material, path);
        Bounce<F> bounce = Preview::scatter(frame, ray, hit, surface, material, bsdf, path);

        const Mask<F> open = hit.found && !path.has_surface;
        const Albedos<F>& albedos = bsdf.albedos();
        const Vec3<F> glow = Base::glow_of(frame, material, albedos.coat);
        path.guides.emitted += only(open && path.surfaces == F(0.0F), path.weight * glow);

        // Of the key light, only a tight highlight has a shadow. The rest is spread evenly, and so
        // is some light of no source, which keeps textures where only paths find light.
        constexpr float mean_key_share = 0.3F;
        constexpr float even_light = 0.1F;
        const Vec3<F> matt = albedos.diffuse * material.cover;
        const Vec3<F> key(studio.sky.key_light);
        const F facing = max(dot(Vec3<F>(studio.sky.key_direction), material.normal), F(0.0F));
        F tightness = smooth_step(0.6F, 0.35F, material.roughness);
        if (!studio.sky.is_panorama)
            tightness *= 1.0F - select(bounce.reflects && largest(bounce.carried) > F(0.0F),
                                       polish_of(Preview::blur_of(material.roughness)), F(0.0F));
        set_where(open, bounce.shadow_light,
                  (bounce.shadow_light - matt * key * facing) * tightness);
        bounce.light +=
            only(open, matt * key * F(mean_key_share) + (matt + albedos.specular * material.cover) *
                                                            F(even_light / studio.exposure));

        const Mask<F> covers = open && material.cover >= F(0.5F);
        note_surface(open && material.cover > F(0.0F), material.normal, path.travelled, path);
        path.has_surface =
            path.has_surface || (covers && !shows_an_image(frame, surface, material, covers));
        return bounce;
    }
};

}  // namespace twinray
