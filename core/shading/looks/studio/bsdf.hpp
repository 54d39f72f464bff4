#pragma once

// glTF's metallic-roughness model, as three lobes whose shares never add up to more than 1.

#include "core/shading/looks/studio/material_inputs.hpp"
#include "core/shading/sampling.hpp"

namespace twinray {

/// The share of the arriving light that leaves in each way.
template <class F>
struct Lobes {
    Vec3<F> diffuse;
    Vec3<F> specular;
    Vec3<F> through;
};

/// Leans a shading normal until it faces the ray, as it may not near an outline.
template <class F>
TWINRAY_SHARED Vec3<F> facing_ray(const Vec3<F>& normal, const Vec3<F>& direction) {
    return normalize(normal - direction * max(dot(normal, direction) + 0.02F, F(0.0F)));
}

template <class F>
TWINRAY_SHARED Lobes<F> lobes_of(const MaterialInputs<F>& material, const Vec3<F>& direction) {
    // Schlick's Fresnel term, whose rise at grazing angles roughness flattens.
    const F slant = saturate(1.0F + dot(material.normal, direction));
    const F rise = square(square(slant)) * slant * square(1.0F - material.roughness);
    const F glaze = lerp(square((material.ior - 1.0F) / (material.ior + 1.0F)), F(1.0F), rise);
    const Vec3<F> metal = lerp(material.base, Vec3<F>(F(1.0F)), rise);
    const Vec3<F> body =
        material.base * ((1.0F - material.metallic) * (1.0F - glaze) * material.cover);
    return {body * (1.0F - material.transmission),
            lerp(Vec3<F>(glaze), metal, material.metallic) * material.cover,
            body * material.transmission + (1.0F - material.cover)};
}

/// What a surface reflects of a round distant lamp, relative to a white matt one that faces it.
/// The lamp's size widens the GGX highlight (Karis 2013).
template <class F>
TWINRAY_SHARED Vec3<F> lamp_response(const MaterialInputs<F>& material, const Lobes<F>& lobes,
                                     const Vec3<F>& direction, const Vec3<F>& to_lamp,
                                     const F& spread) {
    const F width2 = square(square(material.roughness)) + square(0.35F * spread) + 1e-5F;
    const F lit = max(dot(material.normal, to_lamp), F(0.0F));
    const F seen = -dot(material.normal, direction);
    const F aligned = min(square(dot(material.normal, normalize(to_lamp - direction))), F(1.0F));
    const F masking = lerp(2.0F * lit * seen, lit + seen, square(material.roughness)) + 1e-4F;
    const F highlight = 0.5F * width2 / (square(aligned * (width2 - 1.0F) + 1.0F) * masking);
    return (lobes.diffuse + lobes.specular * highlight) * lit;
}

/// A GGX microfacet normal, drawn from those that the ray can see (Dupuy and Benyoub 2023).
template <class F>
TWINRAY_SHARED Vec3<F> visible_facet(const MaterialInputs<F>& material, const Vec3<F>& direction,
                                     const Vec2<F>& point) {
    const Vec3<F>& n = material.normal;
    const F width = square(material.roughness);
    const auto squeezed = [&](const Vec3<F>& v) {
        return normalize(lerp(n * dot(v, n), v, width));
    };
    const Vec3<F> view = squeezed(-direction);
    const F height = 1.0F - point.y * (1.0F + dot(view, n));
    const Vec2<F> ring = on_circle(point.x) * sqrt(saturate(1.0F - height * height));
    return squeezed(to_world_around(n, Vec3<F>(ring, height)) + view);
}

template <class F>
TWINRAY_SHARED Mask<F> bends(const MaterialInputs<F>& material) {
    return material.solid && material.transmission * material.cover > F(0.0F);
}

/// Where transmitted light goes on: straight through panes and holes, and by Snell's law at solid
/// glass, which reflects what cannot leave it.
template <class F>
TWINRAY_SHARED Vec3<F> transmitted(const MaterialInputs<F>& material, const Mask<F>& from_inside,
                                   const Vec3<F>& direction, const Vec3<F>& facet) {
    if (!any(bends(material))) return direction;
    const F ratio = select(from_inside, material.ior, 1.0F / material.ior);
    const F cosine = -dot(direction, facet);
    const F leaving2 = 1.0F - square(ratio) * (1.0F - square(cosine));
    const Vec3<F> refracted = direction * ratio + facet * (ratio * cosine - sqrt(abs(leaving2)));
    return select(bends(material), select(leaving2 < F(0.0F), reflect(direction, facet), refracted),
                  direction);
}

}  // namespace twinray
