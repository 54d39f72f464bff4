#pragma once

#include "core/shading/surface.hpp"

namespace twinray {

// How the studio reads textures: either set of coordinates, crisp texels, and tangents.

/// `VertexExtras` at a surface, with the tangent in scene space.
template <class F>
struct SurfaceExtras {
    Vec3<F> tangent;
    F handedness;
    Vec2<F> second_uv;
};

template <class F>
TWINRAY_SHARED SurfaceExtras<F> extras_at(const SceneView& scene, const Surface<F>& surface) {
    SurfaceExtras<F> sum{Vec3<F>(F(0.0F)), F(0.0F), Vec2<F>(F(0.0F))};
    if (scene.extras == nullptr) return sum;
    const auto add = [&](int corner, const F& weight) {
        const auto w = Lanes<F>::gather_record(scene.extras, surface.corners[corner]);
        sum = {sum.tangent + Vec3<F>(w[0], w[1], w[2]) * weight, sum.handedness + w[3] * weight,
               sum.second_uv + Vec2<F>(w[4], w[5]) * weight};
    };
    add(0, 1.0F - surface.barycentrics.x - surface.barycentrics.y);
    add(1, surface.barycentrics.x);
    add(2, surface.barycentrics.y);
    for_each_instance<F>(
        scene, surface.transform, [&](const InstanceTransform& place, const Mask<F>& same) {
            const auto row = [&](int i) { return glm::vec3(place.to_scene[i]); };
            const bool mirrors = dot(row(0), cross(row(1), row(2))) < 0;
            sum.tangent = select(same, transformed(place.to_scene, sum.tangent, 0), sum.tangent);
            if (mirrors) sum.handedness = select(same, -sum.handedness, sum.handedness);
        });
    return sum;
}

template <class Texels, class F>
TWINRAY_RARE Vec4<F> texture_at(const SceneView& scene, const TextureUse& use,
                                const Surface<F>& surface) {
    const Vec2<F> uv = use.second_uv ? extras_at(scene, surface).second_uv : surface.uv;
    return look_up<Texels>(scene, use, uv, surface.uv_width, use.nearest);
}

/// The change in texture coordinates over a step along the surface.
template <class F>
TWINRAY_SHARED Vec2<F> uv_change(const SceneView& scene, const Surface<F>& surface,
                                 const Vec3<F>& step) {
    const auto corners = corner_positions(scene, surface);
    const auto uv = [&](int corner) { return vertex_at<F>(scene, surface.corners[corner]).uv; };
    const Vec3<F> p = corners[1] - corners[0];
    const Vec3<F> q = corners[2] - corners[0];
    const F per_area = 1.0F / dot(cross(p, q), surface.face_normal);
    const Vec3<F> aside = cross(surface.face_normal, step) * per_area;
    return (uv(1) - uv(0)) * dot(q, aside) - (uv(2) - uv(0)) * dot(p, aside);
}

/// The mean of a row of look-ups along a pixel's footprint, which a slanted surface stretches.
template <class F>
TWINRAY_RARE Vec3<F> stretched_colour(const SceneView& scene, const TextureUse& use,
                                      const Surface<F>& surface, const Vec3<F>& direction) {
    constexpr int taps = 6;
    const F slant = max(-dot(surface.face_normal, direction), F(0.02F));
    const Vec3<F> along =
        normalize(direction + surface.face_normal * slant) * (surface.footprint / slant);
    const Vec2<F> step = uv_change(scene, surface, along) * F(1.0F / taps);
    const F width = surface.uv_footprint * max(0.6F / (taps * slant), F(0.8F));
    Vec3<F> sum(F(0.0F));
    TWINRAY_KEEP_LOOP
    for (int i = 0; i < taps; ++i) {
        sum += Vec3<F>(look_up<ColourTexels>(
            scene, use, surface.uv + step * F(static_cast<float>(i) - (taps - 1) / 2.0F), width));
    }
    return sum * F(1.0F / taps);
}

/// The material's colour, with its texture and the vertices' colour. What a cut-out removes lends
/// no colour to what is left.
template <class F>
TWINRAY_SHARED Vec3<F> surface_colour(const SceneView& scene, const Material& material,
                                      const Surface<F>& surface) {
    const Vec3<F> paint = surface.vertex_colour * Vec3<F>(material.base_colour);
    const TextureUse& use = material.base_texture;
    if (!use.present()) return paint;
    if (material.alpha_mode == AlphaMode::opaque)
        return paint * Vec3<F>(texture_at<ColourTexels>(scene, use, surface));
    const Vec4<F> weighted = texture_at<CutOutTexels>(scene, use, surface);
    return paint * Vec3<F>(weighted) * (1.0F / weighted.w);
}

/// The axes of a normal map, on the side that the ray arrives from.
template <class F>
struct TangentFrame {
    Vec3<F> tangent;
    Vec3<F> bitangent;

    TWINRAY_SHARED static TangentFrame at(const SceneView& scene, const Surface<F>& surface) {
        const SurfaceExtras<F> extras = extras_at(scene, surface);
        const Vec3<F> tangent =
            normalize(extras.tangent - surface.normal * dot(extras.tangent, surface.normal));
        const Vec3<F> across = cross(surface.normal, tangent);
        return {select(surface.from_inside, -tangent, tangent),
                select(extras.handedness < F(0.0F), -across, across)};
    }
};

template <class F>
TWINRAY_SHARED Vec3<F> mapped_normal(const Surface<F>& surface, const TangentFrame<F>& axes,
                                     const Vec4<F>& texel, float scale) {
    const Vec3<F> tilt = Vec3<F>(texel) * F(2.0F) - F(1.0F);
    return normalize((axes.tangent * tilt.x + axes.bitangent * tilt.y) * F(scale) +
                     surface.normal * max(tilt.z, F(0.05F)));
}

}  // namespace twinray
