#pragma once

#include "core/shading/hit_filter.hpp"
#include "core/shading/surface.hpp"

namespace twinray {

/// A material's values at a surface, with its textures applied.
template <class F>
struct MaterialInputs {
    Vec3<F> base;
    /// The share of the light that meets the material at all.
    F cover;
    Vec3<F> emission;
    Vec3<F> normal;
    F metallic;
    F roughness;
    F transmission;
    F ior;
    Mask<F> solid;
};

/// The filter has already let through what a mask cuts away.
template <class F>
TWINRAY_SHARED F cover_of(const SceneView& scene, const Material& material,
                          const Surface<F>& surface) {
    if (material.alpha_mode != AlphaMode::blend) return F(1.0F);
    return coverage(scene, material, surface.corners, surface.barycentrics.x,
                    surface.barycentrics.y);
}

/// The normal as a normal map turns it, in the frame that the triangle's coordinates give.
template <class F>
TWINRAY_SHARED Vec3<F> mapped_normal(const SceneView& scene, const Material& material,
                                     const Surface<F>& surface) {
    const TextureUse& use = material.normal_texture;
    const auto corners = corner_positions(scene, surface);
    const auto in_image = [&](int corner) {
        const Vec3<F> uv(vertex_at<F>(scene, surface.corners[corner]).uv, F(0.0F));
        return Vec2<F>(dot(Vec3<F>(use.to_u), uv), dot(Vec3<F>(use.to_v), uv));
    };
    const Vec2<F> first = in_image(0);
    const Vec2<F> s = in_image(1) - first;
    const Vec2<F> t = in_image(2) - first;
    const Vec3<F> p = corners[1] - corners[0];
    const Vec3<F> q = corners[2] - corners[0];
    const F mirroring = select((s.x * t.y < s.y * t.x) != surface.from_inside, F(-1.0F), F(1.0F));
    const auto along_surface = [&](const Vec3<F>& v) {
        return normalize(v - surface.normal * dot(v, surface.normal)) *
               (mirroring * material.normal_scale);
    };
    const Vec3<F> tilt =
        Vec3<F>(look_up<DataTexels>(scene, use, surface.uv, surface.uv_width)) * F(2.0F) - F(1.0F);
    return normalize(along_surface(p * t.y - q * s.y) * tilt.x +
                     along_surface(p * t.x - q * s.x) * tilt.y +
                     surface.normal * max(tilt.z, F(0.05F)));
}

template <class F>
TWINRAY_SHARED MaterialInputs<F> material_inputs_of(const SceneView& scene,
                                                    const Material& material,
                                                    const Surface<F>& surface) {
    MaterialInputs<F> inputs{saturate(painted_where_covered(scene, material, surface)),
                             cover_of(scene, material, surface),
                             Vec3<F>(material.emission),
                             surface.normal,
                             F(material.metallic),
                             F(material.roughness),
                             F(material.transmission),
                             F(material.ior),
                             Mask<F>(material.solid)};
    if (material.emission_texture.present()) {
        inputs.emission *= Vec3<F>(
            look_up<ColourTexels>(scene, material.emission_texture, surface.uv, surface.uv_width));
    }
    if (material.metallic_roughness_texture.present()) {
        const Vec4<F> factors = look_up<DataTexels>(scene, material.metallic_roughness_texture,
                                                    surface.uv, surface.uv_width);
        inputs.roughness *= factors.y;
        inputs.metallic *= factors.z;
    }
    if (material.normal_texture.present()) inputs.normal = mapped_normal(scene, material, surface);
    return inputs;
}

template <class F>
TWINRAY_SHARED MaterialInputs<F> material_inputs_at(const SceneView& scene,
                                                    const Surface<F>& surface,
                                                    const Mask<F>& lanes) {
    MaterialInputs<F> all{};
    for_each_distinct<F>(surface.material, lanes, [&](std::uint32_t index, const Mask<F>& same) {
        const MaterialInputs<F> one = material_inputs_of(scene, scene.materials[index], surface);
        all = {select(same, one.base, all.base),
               select(same, one.cover, all.cover),
               select(same, one.emission, all.emission),
               select(same, one.normal, all.normal),
               select(same, one.metallic, all.metallic),
               select(same, one.roughness, all.roughness),
               select(same, one.transmission, all.transmission),
               select(same, one.ior, all.ior),
               all.solid || (same && one.solid)};
    });
    return all;
}

}  // namespace twinray
