#pragma once

#include <numbers>

#include "core/lanes/maths.hpp"

namespace twinray {

// Directions here are in a surface's own axes, with z along its normal, and point away from it.

inline constexpr float pi = std::numbers::pi_v<float>;

template <class F>
struct Basis {
    Vec3<F> tangent;
    Vec3<F> bitangent;
    Vec3<F> normal;

    TWINRAY_SHARED static Basis around(const Vec3<F>& normal) {
        const Vec3<F> tangent = to_world_around(normal, Vec3<F>(glm::vec3(1, 0, 0)));
        return {tangent, cross(normal, tangent), normal};
    }

    [[nodiscard]] TWINRAY_SHARED Vec3<F> to_local(const Vec3<F>& v) const {
        return {dot(v, tangent), dot(v, bitangent), dot(v, normal)};
    }

    [[nodiscard]] TWINRAY_SHARED Vec3<F> to_world(const Vec3<F>& v) const {
        return tangent * v.x + bitangent * v.y + normal * v.z;
    }
};

/// The GGX distribution of facets, with Smith's height-correlated shadowing, seen from `out`.
template <class F>
struct Microfacets {
    /// A mirror is this rough, so that it needs no case of its own.
    static constexpr float least_alpha = 1e-3F;

    Vec2<F> alpha;
    Vec3<F> out;

    /// Drawn from the facets that can be seen (Dupuy and Benyoub 2023).
    [[nodiscard]] TWINRAY_SHARED Vec3<F> sample(const Vec2<F>& point) const {
        const Vec3<F> view = normalize(stretched(out));
        const F drop = point.y * (1.0F + view.z);
        const Vec2<F> ring = on_circle(point.x) * sqrt(saturate(drop * (2.0F - drop)));
        return normalize(stretched(Vec3<F>(ring, 1.0F - drop) + view));
    }

    /// Of the directions that sampled facets reflect `out` to.
    [[nodiscard]] TWINRAY_SHARED F reflection_pdf(const Vec3<F>& facet) const {
        const F area = alpha.x * alpha.y;
        const F spread =
            square(facet.x * alpha.y) + square(facet.y * alpha.x) + square(facet.z * area);
        return area * square(area / (spread + 1e-30F)) / ((2 * pi) * (reach(out) + out.z));
    }

    /// The share of the visible facets that a direction on either side sees too.
    [[nodiscard]] TWINRAY_SHARED F unshadowed(const Vec3<F>& in) const {
        return (reach(out) + out.z) * abs(in.z) /
               (reach(out) * abs(in.z) + reach(in) * out.z + 1e-30F);
    }

private:
    [[nodiscard]] TWINRAY_SHARED Vec3<F> stretched(const Vec3<F>& v) const {
        return {v.x * alpha.x, v.y * alpha.y, v.z};
    }

    [[nodiscard]] TWINRAY_SHARED F reach(const Vec3<F>& v) const {
        const Vec3<F> s = stretched(v);
        return sqrt(dot(s, s));
    }
};

/// Cloth's fibres, times the cosine of `in` (Estevez and Kulla 2017, with their fit of shadowing).
template <class F>
TWINRAY_RARE F sheen_lobe(const F& roughness, const Vec3<F>& out, const Vec3<F>& in) {
    constexpr float least_roughness = 0.1F;
    const F alpha = square(max(roughness, F(least_roughness)));
    const F smooth = square(1.0F - alpha);
    const auto fitted = [&](float rough_value, float smooth_value) {
        return lerp(F(rough_value), F(smooth_value), smooth);
    };
    const auto fit = [&](const F& x) {
        const F power = fast_exp2(fitted(0.19823F, 0.16801F) * fast_log2(max(x, F(1e-6F))));
        return fitted(21.5473F, 25.3245F) / (1.0F + fitted(3.82987F, 3.32435F) * power) +
               fitted(-1.9776F, -1.27393F) * x + fitted(-4.32054F, -4.85967F);
    };
    const F middle = fit(F(0.5F));
    const auto shadowing = [&](const F& cosine) {
        const F near_edge = fit(min(cosine, 1.0F - cosine));
        return fast_exp2(std::numbers::log2e_v<float> *
                         select(cosine < F(0.5F), near_edge, 2.0F * middle - near_edge));
    };
    const F sine2 = max(1.0F - square(normalize(out + in).z), F(1e-6F));
    const F fibres = (2.0F + 1.0F / alpha) * fast_exp2(0.5F / alpha * fast_log2(sine2));
    return select(in.z > F(0.0F),
                  fibres / ((8 * pi) * out.z * (1.0F + shadowing(out.z) + shadowing(in.z))),
                  F(0.0F));
}

}  // namespace twinray
