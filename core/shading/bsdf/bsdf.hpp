#pragma once

#include "core/shading/bsdf/albedo_tables.hpp"
#include "core/shading/bsdf/fresnel.hpp"
#include "core/shading/bsdf/material_inputs.hpp"
#include "core/shading/sampling.hpp"

namespace twinray {

/// What a BSDF sends on from one direction, cosine included, and the density with which it samples
/// it.
template <class F>
struct Scattering {
    Vec3<F> value;
    F pdf;
};

template <class F>
struct BsdfSample {
    Vec3<F> direction;
    /// Unset where a facet sent the ray to the wrong side of the surface.
    Mask<F> valid;
    Mask<F> diffuse;
    Mask<F> transmitted;
};

/// The share of the light that each layer sends on. They add up to 1 for a white material.
template <class F>
struct Albedos {
    Vec3<F> diffuse;
    Vec3<F> specular;
    Vec3<F> transmitted;
    F coat;
};

/// Light takes on solid glass's colour by going in and coming out.
template <class F>
TWINRAY_SHARED Vec3<F> tint_of_each_side(const Vec3<F>& colour) {
    return {sqrt(colour.x), sqrt(colour.y), sqrt(colour.z)};
}

/// glTF's material, seen from one direction: clear coat over sheen over a metal or a dielectric,
/// which is diffuse, thin glass or solid glass beneath its reflection. Each layer gets the light
/// that those above do not reflect. Unless it is `layered`, it has only the last.
template <class F, bool layered>
class Bsdf {
public:
    using Inputs = MaterialInputs<F, layered>;

    /// `out` points back along the ray. `blur` widens every reflection, and is added to alpha
    /// squared. `favour` is the extra chance that faint sharp reflections are sampled.
    TWINRAY_SHARED Bsdf(const AlbedoTables& tables, const Inputs& material, const Vec3<F>& out,
                        const Mask<F>& from_inside, const F& blur, const F& favour)
        : basis_(Basis<F>::around(material.normal)),
          tint_(material.base),
          refracts_(material.refracts) {
        if (any(refracts_)) set_where(refracts_, tint_, tint_of_each_side(tint_));
        facets_.alpha = Vec2<F>(widened(square(material.roughness), blur));
        F roughness = sqrt(facets_.alpha.x);
        if constexpr (layered) {
            if (any(material.layers.anisotropy > F(0.0F))) roughness = stretch(material, out, blur);
        }
        facets_.out = basis_.to_local(out);

        F open = select(material.unlit, F(0.0F), F(1.0F));
        albedos_.coat = F(0.0F);
        Vec3<F> sheen_albedo(F(0.0F));
        if constexpr (layered) {
            add_coat(tables, material.layers, out, blur, open);
            sheen_albedo = add_sheen(tables, material.layers, open);
        }
        add_base(tables, material, roughness, from_inside, open);
        albedos_.diffuse = diffuse_ + sheen_albedo;

        const auto favoured = [&](const F& albedo, const F& alpha) {
            return albedo + favour * saturate(25.0F * albedo) * saturate(1.0F - 4.0F * alpha);
        };
        const F reflection_odds = favoured(largest(albedos_.specular), facets_.alpha.x);
        through_odds_ = largest(albedos_.transmitted);
        facet_odds_ = reflection_odds + through_odds_;
        coat_odds_ = layered ? favoured(albedos_.coat, coat_facets_.alpha.x) : F(0.0F);
        diffuse_odds_ = largest(albedos_.diffuse);
        per_odds_ = 1.0F / (facet_odds_ + coat_odds_ + diffuse_odds_ + 1e-20F);
    }

    [[nodiscard]] TWINRAY_SHARED const Albedos<F>& albedos() const { return albedos_; }

    /// Where light goes on through a smooth surface.
    [[nodiscard]] TWINRAY_SHARED Vec3<F> transmitted_direction() const {
        return basis_.to_world(through(Vec3<F>(glm::vec3(0, 0, 1))));
    }

    [[nodiscard]] TWINRAY_SHARED Scattering<F> evaluate(const Vec3<F>& direction) const {
        const Vec3<F> in = basis_.to_local(direction);
        const F lit = max(in.z, F(0.0F));
        Scattering<F> sum = evaluate_facets(in);
        sum.value += diffuse_ * (lit * (1 / pi));
        sum.pdf += diffuse_odds_ * (lit * (1 / pi));
        if constexpr (layered) {
            if (any(largest(sheen_) > F(0.0F))) {
                sum.value +=
                    sheen_ * sheen_lobe(sheen_roughness_, facets_.out, Vec3<F>(in.x, in.y, lit));
            }
            if (any(coat_ > F(0.0F))) evaluate_coat(coat_basis_.to_local(direction), sum);
        }
        return {sum.value, sum.pdf * per_odds_};
    }

    /// `choice` picks the lobe, and `point` the direction.
    [[nodiscard]] TWINRAY_SHARED BsdfSample<F> sample(const F& choice, const Vec2<F>& point) const {
        const F pick = choice / per_odds_;
        const Mask<F> diffuse = pick < diffuse_odds_;
        const Vec3<F> facet = facets_.sample(point);
        Vec3<F> in = select(diffuse, Vec3<F>(in_disc(point), sqrt(1.0F - point.y)),
                            reflect(-facets_.out, facet));
        Mask<F> transmitted(false);
        if (any(through_odds_ > F(0.0F) || refracts_)) {
            transmitted =
                !diffuse && pick < diffuse_odds_ + through_odds_at(dot(facets_.out, facet));
            in = select(transmitted, through(facet), in);
        }
        BsdfSample<F> drawn{basis_.to_world(in), select(transmitted, -in.z, in.z) > F(0.0F),
                            diffuse, transmitted};
        if constexpr (layered) {
            if (const Mask<F> coat = pick >= diffuse_odds_ + facet_odds_ && coat_ > F(0.0F);
                any(coat)) {
                const Vec3<F> off_coat = reflect(-coat_facets_.out, coat_facets_.sample(point));
                drawn.direction = select(coat, coat_basis_.to_world(off_coat), drawn.direction);
                drawn.valid = (drawn.valid && !coat) || (coat && off_coat.z > F(0.0F));
            }
        }
        return drawn;
    }

private:
    static constexpr float coat_reflectance = 0.04F;

    TWINRAY_SHARED static F widened(const F& alpha, const F& blur) {
        return min(sqrt(square(alpha) + blur + square(float{Microfacets<F>::least_alpha})),
                   F(1.0F));
    }

    /// Turns the axes along the grain. Returns the roughness of the even surface that loses as much
    /// light from this direction.
    TWINRAY_SHARED F stretch(const Inputs& material, const Vec3<F>& out, const F& blur) {
        const LayerInputs<F>& layers = material.layers;
        const Vec3<F> across = cross(basis_.normal, layers.grain);
        const Mask<F> has_grain = dot(across, across) > F(1e-8F);
        basis_.bitangent = select(has_grain, normalize(across), basis_.bitangent);
        basis_.tangent = cross(basis_.bitangent, basis_.normal);
        facets_.alpha.x =
            widened(lerp(square(material.roughness), F(1.0F), square(layers.anisotropy)), blur);
        const F along = square(dot(out, basis_.tangent));
        const F aside = square(dot(out, basis_.bitangent));
        const F share = 0.5F + 0.25F * (along - aside);
        return sqrt(sqrt(
            lerp(square(facets_.alpha.y), square(facets_.alpha.x), share * (0.5F + 0.5F * share))));
    }

    TWINRAY_SHARED void add_coat(const AlbedoTables& tables, const LayerInputs<F>& layers,
                                 const Vec3<F>& out, const F& blur, F& open) {
        coat_ = layers.coat * open;
        coat_facets_.alpha = Vec2<F>(widened(square(layers.coat_roughness), blur));
        if (!any(coat_ > F(0.0F))) return;
        coat_basis_ = Basis<F>::around(layers.coat_normal);
        coat_facets_.out = coat_basis_.to_local(out);
        const Vec2<F> albedo = tables.look_up(F(float{AlbedoTables::reflection}),
                                              coat_facets_.out.z, sqrt(coat_facets_.alpha.x));
        albedos_.coat = coat_ * (coat_reflectance * albedo.x + albedo.y);
        open -= albedos_.coat;
    }

    /// Returns its albedo.
    TWINRAY_SHARED Vec3<F> add_sheen(const AlbedoTables& tables, const LayerInputs<F>& layers,
                                     F& open) {
        sheen_ = layers.sheen * open;
        sheen_roughness_ = layers.sheen_roughness;
        if (!any(largest(sheen_) > F(0.0F))) return sheen_;
        const F albedo =
            tables.look_up(F(float{AlbedoTables::sheen}), facets_.out.z, sheen_roughness_).x;
        sheen_ *= 1.0F / max(albedo, F(1.0F));
        open -= largest(sheen_) * albedo;
        return sheen_ * albedo;
    }

    TWINRAY_SHARED void add_base(const AlbedoTables& tables, const Inputs& material,
                                 const F& roughness, const Mask<F>& from_inside, const F& open) {
        const F cosine = facets_.out.z;
        Vec3<F> metal_head_on = material.base;
        glaze_ = Vec3<F>(normal_reflectance(material.ior));
        grazing_glaze_ = F(1.0F);
        if constexpr (layered) {
            const LayerInputs<F>& layers = material.layers;
            glaze_ = saturate(glaze_ * layers.specular_colour) * layers.specular;
            grazing_glaze_ = layers.specular;
            if (any(layers.iridescence > F(0.0F))) {
                const Vec3<F> film =
                    head_on_of_film(layers, lerp(glaze_, metal_head_on, material.metallic), cosine);
                glaze_ = lerp(glaze_, film, layers.iridescence);
                metal_head_on = lerp(metal_head_on, film, layers.iridescence);
            }
        }

        // Light that meets a second facet comes out tinted again (Turquin 2019).
        const Vec2<F> albedo =
            tables.look_up(F(float{AlbedoTables::reflection}), cosine, roughness);
        const F per_albedo = 1.0F / (albedo.x + albedo.y);
        const Vec3<F> metal_gain = metal_head_on * (per_albedo - 1.0F) + F(1.0F);
        const Vec3<F> glaze_gain = glaze_ * (per_albedo - 1.0F) + F(1.0F);
        const F glazed = largest((glaze_ * albedo.x + grazing_glaze_ * albedo.y) * glaze_gain);

        const F dielectric = open * (1.0F - material.metallic);
        glass_ = select(refracts_, dielectric * material.transmission, F(0.0F));
        const Vec3<F> metal = metal_gain * (open * material.metallic);
        const Vec3<F> glaze = glaze_gain * (dielectric - glass_);
        head_on_ = metal * metal_head_on + glaze * glaze_;
        grazing_ = metal + glaze * grazing_glaze_;
        const F body = (dielectric - glass_) * (1.0F - glazed);
        const F thin = select(refracts_, F(0.0F), body * material.transmission);
        diffuse_ = material.base * (body - thin);
        thin_ = thin * per_albedo;
        albedos_.specular = head_on_ * albedo.x + grazing_ * albedo.y;
        albedos_.transmitted = tint_ * thin;

        eta_ = select(refracts_, select(from_inside, 1.0F / material.ior, material.ior), F(1.0F));
        glass_odds_ = glass_;
        if (!any(refracts_)) return;
        const Vec3<F> reflected = glass_reflectance(cosine);
        albedos_.specular += reflected * glass_;
        albedos_.transmitted += tint_ * (glass_ * (1.0F - largest(reflected)));
        const F table = select(refracts_, AlbedoTables::glass(material.ior, from_inside), F(0.0F));
        glass_ /= tables.look_up(table, cosine, roughness).x + select(refracts_, F(0.0F), F(1.0F));
    }

    /// The head-on reflectance with which Schlick's formula gives the film's colour at this angle.
    TWINRAY_SHARED static Vec3<F> head_on_of_film(const LayerInputs<F>& layers, const Vec3<F>& base,
                                                  const F& cosine) {
        const F rise = min(schlick_rise(cosine), F(0.999F));
        return saturate(
            (thin_film_reflectance(base, layers.film_ior, layers.film_thickness, cosine) - rise) *
            (1.0F / (1.0F - rise)));
    }

    [[nodiscard]] TWINRAY_SHARED Vec3<F> glass_reflectance(const F& cosine) const {
        const F outer = outer_cosine(cosine, eta_);
        return select(outer > F(0.0F), lerp(glaze_, Vec3<F>(grazing_glaze_), schlick_rise(outer)),
                      Vec3<F>(F(1.0F)));
    }

    /// How much of `facet_odds_` goes through a facet that is seen at this cosine.
    [[nodiscard]] TWINRAY_SHARED F through_odds_at(const F& cosine) const {
        if (!any(refracts_)) return through_odds_;
        const F passed = glass_odds_ * largest(tint_) * (1.0F - largest(glass_reflectance(cosine)));
        return select(refracts_, min(passed, 0.98F * facet_odds_), through_odds_);
    }

    /// Thin glass sends light the way that it would be reflected, but on the other side.
    [[nodiscard]] TWINRAY_SHARED Vec3<F> through(const Vec3<F>& facet) const {
        const Vec3<F> reflected = reflect(-facets_.out, facet);
        const Vec3<F> straight(reflected.x, reflected.y, -reflected.z);
        if (!any(refracts_)) return straight;
        const Mask<F> escapes = refracted_cosine(dot(facets_.out, facet), eta_) > F(0.0F);
        return select(refracts_, select(escapes, refract(facets_.out, facet, eta_), reflected),
                      straight);
    }

    /// Reflection, thin glass, and refraction as Walter and others (2007) have it.
    [[nodiscard]] TWINRAY_SHARED Scattering<F> evaluate_facets(const Vec3<F>& in) const {
        const Mask<F> behind = in.z < F(0.0F);
        const Mask<F> bends = behind && refracts_;
        Vec3<F> facet =
            normalize(facets_.out + select(bends, in * eta_, Vec3<F>(in.x, in.y, abs(in.z))));
        facet = select(facet.z < F(0.0F), -facet, facet);
        const F cosine = dot(facets_.out, facet);
        F pdf = facets_.reflection_pdf(facet);
        Vec3<F> colour =
            select(behind, tint_ * thin_, lerp(head_on_, grazing_, schlick_rise(cosine)));
        if (any(refracts_)) {
            const Vec3<F> reflected = glass_reflectance(cosine);
            colour += select(behind, tint_ * (1.0F - largest(reflected)), reflected) * glass_;
            const F inner = -eta_ * dot(in, facet);
            const F spread = 4.0F * cosine * eta_ * inner / (square(cosine - inner) + 1e-12F);
            pdf = select(bends, select(min(cosine, inner) > F(0.0F), pdf * spread, F(0.0F)), pdf);
        }
        const F through = through_odds_at(cosine);
        return {colour * (pdf * facets_.unshadowed(in)),
                pdf * select(behind, through, facet_odds_ - through)};
    }

    TWINRAY_SHARED void evaluate_coat(const Vec3<F>& in, Scattering<F>& sum) const {
        const Vec3<F> facet = normalize(coat_facets_.out + in);
        const F pdf = select(in.z > F(0.0F), coat_facets_.reflection_pdf(facet), F(0.0F));
        const F reflectance = lerp(F(coat_reflectance), F(1.0F), schlick_rise(dot(in, facet)));
        sum.value += Vec3<F>(coat_ * reflectance * pdf * coat_facets_.unshadowed(in));
        sum.pdf += coat_odds_ * pdf;
    }

    Basis<F> basis_;
    Microfacets<F> facets_;
    Albedos<F> albedos_;
    Vec3<F> diffuse_;
    /// The reflection of all but solid glass.
    Vec3<F> head_on_, grazing_;

    Vec3<F> tint_;
    Mask<F> refracts_;
    F thin_, glass_, eta_;
    /// The dielectric's own reflectance.
    Vec3<F> glaze_;
    F grazing_glaze_;

    Basis<F> coat_basis_;
    Microfacets<F> coat_facets_;
    F coat_;
    Vec3<F> sheen_;
    F sheen_roughness_;

    /// Lobes are sampled in proportion to these.
    F diffuse_odds_, facet_odds_, through_odds_, glass_odds_, coat_odds_, per_odds_;
};

/// What is left of light after a distance through a medium.
template <class F>
TWINRAY_SHARED Vec3<F> transmittance(const Vec3<F>& absorption, const F& distance) {
    const Vec3<F> power = absorption * (distance * -std::numbers::log2e_v<float>);
    return {fast_exp2(power.x), fast_exp2(power.y), fast_exp2(power.z)};
}

}  // namespace twinray
