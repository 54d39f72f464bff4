#pragma once

#include <numbers>
#include "core/lanes/colour.hpp"
#include "core/shading/bsdf/texturing.hpp"
#include "core/shading/hit_filter.hpp"

namespace twinray {

// A material's values at a surface, with its textures applied. `Material` says what each means.

template <class F>
struct LayerInputs {
    F specular;
    Vec3<F> specular_colour;
    F coat;
    F coat_roughness;
    Vec3<F> coat_normal;
    Vec3<F> sheen;
    F sheen_roughness;
    F anisotropy;
    /// The direction in which anisotropy makes the surface rougher.
    Vec3<F> grain;
    F iridescence;
    F film_ior;
    F film_thickness;
    Vec3<F> absorption;
    F dispersion;
};

struct NoLayers {};

template <class F, bool layered>
struct MaterialInputs {
    Vec3<F> base;
    /// The share of the light that meets the material at all.
    F cover;
    Vec3<F> emission;
    /// What the chance of sampling this point as a light is in proportion to.
    F emitter_weight;
    Vec3<F> normal;
    F metallic;
    F roughness;
    F transmission;
    F ior;
    Mask<F> refracts;
    Mask<F> unlit;
    std::conditional_t<layered, LayerInputs<F>, NoLayers> layers;
};

template <class T, class AnyMask>
TWINRAY_SHARED void set_where(const AnyMask& lanes, T& target,
                              const std::type_identity_t<T>& value) {
    target = select(lanes, value, target);
}

/// The filter has already let through what a mask cuts away.
template <class F>
TWINRAY_SHARED F cover_of(const SceneView& scene, const Material& material,
                          const Surface<F>& surface) {
    if (material.alpha_mode != AlphaMode::blend) return F(1.0F);
    return coverage(scene, material, surface.corners, surface.barycentrics.x,
                    surface.barycentrics.y);
}

template <class F>
TWINRAY_SHARED Vec3<F> emission_of(const SceneView& scene, const Material& material,
                                   const Surface<F>& surface) {
    if (!material.emission_texture.present()) return Vec3<F>(material.emission);
    return Vec3<F>(material.emission) *
           Vec3<F>(texture_at<ColourTexels>(scene, material.emission_texture, surface));
}

TWINRAY_SHARED float emitter_weight_of(const Material& material) {
    return material.unlit ? 0 : luminance(material.emission);
}

/// The textures of a material's layers, or 1 for those that it lacks. One loop reads them all,
/// which keeps the code small.
template <class F>
struct LayerTexels {
    static constexpr std::size_t first_slot = 4;

    TWINRAY_SHARED LayerTexels(const SceneView& scene, const Material& material,
                               const Surface<F>& surface) {
        constexpr auto slots = texture_slots;
        TWINRAY_KEEP_LOOP
        for (std::size_t i = 0; i < values.size(); ++i) {
            const TextureUse& use = material.*slots[first_slot + i].use;
            values[i] =
                use.present() ? texture_at<DataTexels>(scene, use, surface) : Vec4<F>(F(1.0F));
        }
    }

    template <TextureSlot::Member use>
    [[nodiscard]] TWINRAY_SHARED const Vec4<F>& of() const {
        constexpr std::size_t slot = slot_of(use);
        return values[slot - first_slot];
    }

    std::array<Vec4<F>, texture_slots.size() - first_slot> values;
};

template <class F>
TWINRAY_RARE void read_layers(const SceneView& scene, const Material& m, const Surface<F>& surface,
                              const Mask<F>& lanes, MaterialInputs<F, true>& inputs) {
    const LayerTexels<F> texels(scene, m, surface);
    LayerInputs<F>& layers = inputs.layers;
    set_where(lanes, inputs.transmission,
              m.transmission * texels.template of<&Material::transmission_texture>().x);
    set_where(lanes, layers.specular,
              m.specular * texels.template of<&Material::specular_texture>().w);
    set_where(lanes, layers.specular_colour,
              Vec3<F>(m.specular_colour) *
                  square(Vec3<F>(texels.template of<&Material::specular_colour_texture>())));
    set_where(lanes, layers.coat, m.coat * texels.template of<&Material::coat_texture>().x);
    set_where(lanes, layers.coat_roughness,
              m.coat_roughness * texels.template of<&Material::coat_roughness_texture>().y);
    set_where(lanes, layers.sheen,
              Vec3<F>(m.sheen) * square(Vec3<F>(texels.template of<&Material::sheen_texture>())));
    set_where(lanes, layers.sheen_roughness,
              m.sheen_roughness * texels.template of<&Material::sheen_roughness_texture>().w);
    set_where(lanes, layers.iridescence,
              m.iridescence * texels.template of<&Material::iridescence_texture>().x);
    set_where(lanes, layers.film_ior, F(m.film_ior));
    set_where(lanes, layers.film_thickness,
              lerp(F(m.film_thickness.x), F(m.film_thickness.y),
                   texels.template of<&Material::film_thickness_texture>().y));
    set_where(lanes, layers.absorption, Vec3<F>(m.absorption));
    set_where(lanes, layers.dispersion, F(m.dispersion));
    if (m.anisotropy == 0 && !m.coat_normal_texture.present()) return;

    const auto axes = TangentFrame<F>::at(scene, surface);
    if (m.coat_normal_texture.present()) {
        set_where(lanes, layers.coat_normal,
                  mapped_normal(surface, axes, texels.template of<&Material::coat_normal_texture>(),
                                m.coat_normal_scale));
    }
    const Vec4<F>& grain = texels.template of<&Material::anisotropy_texture>();
    const Vec2<F> way(2.0F * grain.x - 1.0F,
                      m.anisotropy_texture.present() ? 2.0F * grain.y - 1.0F : F(0.0F));
    const float turns = m.anisotropy_rotation / (2 * std::numbers::pi_v<float>);
    const Vec2<F> turn = on_circle(F(turns - floor(turns)));
    set_where(lanes, layers.grain,
              axes.tangent * (turn.x * way.x - turn.y * way.y) +
                  axes.bitangent * (turn.y * way.x + turn.x * way.y));
    set_where(lanes, layers.anisotropy, m.anisotropy * grain.z);
}

/// Leans a shading normal until it faces the ray, as it may not near an outline.
template <class F>
TWINRAY_SHARED Vec3<F> facing_ray(const Vec3<F>& normal, const Vec3<F>& direction) {
    return normalize(normal - direction * max(dot(normal, direction) + 0.02F, F(0.0F)));
}

template <class F>
TWINRAY_SHARED void filter_along_slant(const SceneView& scene, const Material& material,
                                       const Surface<F>& surface, const Vec3<F>& direction,
                                       const Mask<F>& lanes, Vec3<F>& colour) {
    constexpr float grazing = 0.2F;
    const TextureUse& use = material.base_texture;
    if (!use.present() || use.second_uv || material.alpha_mode != AlphaMode::opaque) return;
    const Mask<F> stretched = lanes && dot(surface.face_normal, direction) > F(-grazing) &&
                              surface.uv_width > F(scene.textures[use.image].texel_width());
    if (!any(stretched)) return;
    set_where(stretched, colour,
              surface.vertex_colour * Vec3<F>(material.base_colour) *
                  stretched_colour(scene, use, surface, direction));
}

/// `filters` asks for textures to be averaged over the whole of a slanted pixel, for a frame that
/// has one sample in it.
template <bool layered, bool filters, class F>
TWINRAY_SHARED MaterialInputs<F, layered> material_inputs_at(const SceneView& scene,
                                                             const Surface<F>& surface,
                                                             const Vec3<F>& direction,
                                                             const Mask<F>& lanes) {
    MaterialInputs<F, layered> all{};
    all.normal = surface.normal;
    all.ior = F(1.0F);
    if constexpr (layered) {
        all.layers.specular = all.layers.film_ior = F(1.0F);
        all.layers.specular_colour = Vec3<F>(F(1.0F));
        all.layers.coat_normal = surface.normal;
    }
    Surface<F> own = surface;
    for_each_distinct<F>(surface.material, lanes, [&](std::uint32_t index, const Mask<F>& same) {
        const Material& material = scene.materials[index];
        // Other lanes read the first texel, which keeps them from missing the cache.
        own.uv = {select(same, surface.uv.x, F(0.0F)), select(same, surface.uv.y, F(0.0F))};
        own.uv_width = select(same, surface.uv_width, F(0.0F));
        set_where(same, all.base, surface_colour(scene, material, own));
        if (filters) filter_along_slant(scene, material, own, direction, same, all.base);
        set_where(same, all.cover, cover_of(scene, material, own));
        set_where(same, all.emission, emission_of(scene, material, own));
        set_where(same, all.emitter_weight, F(emitter_weight_of(material)));
        set_where(same, all.transmission, F(material.transmission));
        set_where(same, all.ior, F(material.ior));
        if (material.refracts()) all.refracts = all.refracts || same;
        if (material.unlit) all.unlit = all.unlit || same;

        Vec4<F> factors(F(1.0F));
        if (material.metallic_roughness_texture.present())
            factors = texture_at<DataTexels>(scene, material.metallic_roughness_texture, own);
        // A solid with the index of air has no facets to scatter light.
        const bool is_air = material.solid && material.transmission == 1 && !material.refracts();
        set_where(same, all.roughness, (is_air ? 0 : material.roughness) * factors.y);
        set_where(same, all.metallic, material.metallic * factors.z);
        if (material.normal_texture.present()) {
            set_where(same, all.normal,
                      mapped_normal(own, TangentFrame<F>::at(scene, own),
                                    texture_at<DataTexels>(scene, material.normal_texture, own),
                                    material.normal_scale));
        }
        if constexpr (layered) {
            if (material.is_layered()) read_layers(scene, material, own, same, all);
        }
    });
    all.base = saturate(all.base);
    all.normal = facing_ray(all.normal, direction);
    if constexpr (layered) all.layers.coat_normal = facing_ray(all.layers.coat_normal, direction);
    return all;
}

}  // namespace twinray
