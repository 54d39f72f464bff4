#pragma once

#include "core/shading/bsdf/material_inputs.hpp"
#include "core/shading/looks/teaching.hpp"

// Views that show what a surface is made of, and which pixels show the selection.

namespace twinray {

/// Every `SurfaceView` after clay. Its paths hold shares of 255 levels, so that a material's
/// numbers look as they do in its textures.
template <class F>
struct SurfaceShader : LevelShader<F> {
    using Path = typename ShaderDefaults<F>::Path;
    static constexpr bool multisampled = true;
    static constexpr bool is_layered = true;

    TWINRAY_SHARED static void shade(const FrameParams& frame, int /*depth*/, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& /*shadow*/) {
        // No channel's grey can be taken for it.
        path.light = rgb(0.11F, 0.14F, 0.2F);
        if (!any(hit.found)) return;
        const Surface<F> surface = surface_at(frame, ray, hit, hit.distance + frame.start);
        const F headlight = 0.3F + 0.7F * abs(dot(surface.normal, ray.direction));
        set_where(hit.found, path.light,
                  frame.surface < SurfaceView::uv_checker
                      ? channel(frame, surface, ray, hit)
                      : marking(frame, surface, ray, hit) * headlight);
        set_where(is_cap(hit), path.light, levels_of(surface.vertex_colour));
    }

private:
    TWINRAY_SHARED static Vec3<F> rgb(float red, float green, float blue) {
        return Vec3<F>(glm::vec3(red, green, blue));
    }

    TWINRAY_SHARED static Vec3<F> levels_of(const Vec3<F>& light) {
        const Vec3<F> c = saturate(light);
        return Vec3<F>(srgb_level(c.x), srgb_level(c.y), srgb_level(c.z)) * F(1.0F / 255);
    }

    TWINRAY_SHARED static Vec3<F> channel(const FrameParams& frame, const Surface<F>& surface,
                                          const Ray<F>& ray, const Hit<F>& hit) {
        const auto m =
            material_inputs_at<true, false>(frame.scene, surface, ray.direction, hit.found);
        switch (frame.surface) {
            case SurfaceView::metallic: return Vec3<F>(m.metallic);
            case SurfaceView::roughness: return Vec3<F>(m.roughness);
            case SurfaceView::normal: return m.normal * F(0.5F) + F(0.5F);
            case SurfaceView::emission: return levels_of(m.emission);
            case SurfaceView::opacity: return Vec3<F>(opacity(frame.scene, surface, hit));
            case SurfaceView::transmission: return Vec3<F>(m.transmission);
            case SurfaceView::specular:
                return levels_of(m.layers.specular_colour * m.layers.specular);
            case SurfaceView::coat: return Vec3<F>(m.layers.coat);
            case SurfaceView::sheen: return levels_of(m.layers.sheen);
            case SurfaceView::anisotropy: return Vec3<F>(m.layers.anisotropy);
            case SurfaceView::iridescence: return Vec3<F>(m.layers.iridescence);
            default: return levels_of(m.base);
        }
    }

    TWINRAY_SHARED static F opacity(const SceneView& scene, const Surface<F>& surface,
                                    const Hit<F>& hit) {
        F share(1.0F);
        for_each_distinct<F>(
            surface.material, hit.found, [&](std::uint32_t index, const Mask<F>& same) {
                set_where(same, share,
                          coverage(scene, scene.materials[index], surface.corners, hit.u, hit.v));
            });
        return share;
    }

    TWINRAY_SHARED static Vec3<F> marking(const FrameParams& frame, const Surface<F>& surface,
                                          const Ray<F>& ray, const Hit<F>& hit) {
        if (frame.surface == SurfaceView::uv_checker) return checker(surface.uv);
        const Vec3<F> front = rgb(0.86F, 0.87F, 0.9F);
        const Vec3<F> alarm = rgb(1, 0.08F, 0.12F);
        if (frame.surface == SurfaceView::back_faces)
            return select(surface.from_inside, alarm, front);

        const Int<F> word = Lanes<F>::gather(frame.open_edges, hit.triangle >> 2);
        const Int<F> open = word >> ((hit.triangle & Int<F>(3U)) << 3);
        const Vec3<F> pixels = pixels_to_edges(frame, surface, ray);
        const auto to_open = [&](int edge) {
            return select(has_flag<F>(open, 1U << edge), pixels[edge], F(unlimited_distance));
        };
        // The inside shows through a hole that is too small for its rim to.
        const Vec3<F> fill = select(surface.from_inside, rgb(1, 0.75F, 0.3F), front);
        const F nearest = smallest(Vec3<F>(to_open(0), to_open(1), to_open(2)));
        return lerp(alarm, fill, smooth_step(2, 3, nearest));
    }

    /// Squares that grow redder along u and greener along v.
    TWINRAY_SHARED static Vec3<F> checker(const Vec2<F>& uv) {
        constexpr float squares = 16;
        const Vec2<F> within(uv.x - floor(uv.x), uv.y - floor(uv.y));
        const F half = 0.5F * (floor(within.x * squares) + floor(within.y * squares));
        const Vec3<F> tint(0.45F + 0.55F * within.x, 0.45F + 0.55F * within.y, F(0.8F));
        return tint * select(half == floor(half), F(1.0F), F(0.45F));
    }
};

/// White where a camera ray meets a selected part, and black elsewhere.
template <class F>
struct SelectionShader : ShaderDefaults<F> {
    using Path = typename ShaderDefaults<F>::Path;

    TWINRAY_SHARED static void shade(const FrameParams& frame, int /*depth*/, const Hit<F>& hit,
                                     Ray<F>& /*ray*/, Path& path, const ShadowRay<F>& /*shadow*/) {
        const Int<F> bit =
            select_int<F>(Lanes<F>::less(Int<F>(0U), hit.transform),
                          hit.transform + Int<F>(frame.selection.first_transform), hit.triangle);
        path.light = only(hit.found && bit_at<F>(frame.selection.bits, bit), Vec3<F>(F(1.0F)));
    }
};

}  // namespace twinray
