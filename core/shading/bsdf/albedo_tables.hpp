#pragma once

#include <span>
#include <vector>

#include "core/lanes/maths.hpp"
#include "core/scene/material.hpp"

namespace twinray {

// How much light each kind of lobe returns, by angle and roughness. The BSDF uses this to share
// light between its layers, and to put back what bounces more than once between facets.

/// The two values at each corner of a cell, so that one load reads them.
struct alignas(32) AlbedoCell {
    std::array<glm::vec2, 4> corners;
};

struct AlbedoTables {
    static constexpr int side = 32;

    /// A reflection's albedo is x times its head-on reflectance, plus y times its grazing one.
    static constexpr std::uint32_t reflection = 0;
    /// These have their albedo in x. Glass has two tables for each step of its index.
    static constexpr std::uint32_t sheen = 1;
    static constexpr std::uint32_t first_glass = 2;
    static constexpr int glass_steps = 24;

    /// Steps are even in the square root of the head-on reflectance's square root.
    template <class F>
    TWINRAY_SHARED static F glass(const F& ior, const Mask<F>& from_inside) {
        const F step = min(floor(sqrt(abs(ior - 1.0F) / (ior + 1.0F)) * float{glass_steps}),
                           F(glass_steps - 1.0F));
        return float{first_glass} + 2.0F * step + select(from_inside, F(1.0F), F(0.0F));
    }

    template <class F>
    [[nodiscard]] TWINRAY_SHARED Vec2<F> look_up(const F& table, const F& cosine,
                                                 const F& roughness) const {
        constexpr float last = side - 1e-3F;
        const Vec2<F> place(sqrt(saturate(cosine)) * last, saturate(roughness) * last);
        const Vec2<F> cell(floor(place.x), floor(place.y));
        const auto w = Lanes<F>::gather_record(
            cells, Lanes<F>::to_int((table * float{side} + cell.y) * float{side} + cell.x));
        const Vec2<F> share = place - cell;
        return lerp(lerp(Vec2<F>(w[0], w[1]), Vec2<F>(w[2], w[3]), share.x),
                    lerp(Vec2<F>(w[4], w[5]), Vec2<F>(w[6], w[7]), share.x), share.y);
    }

    const AlbedoCell* cells;
};

/// Only the tables that the materials need are worked out; the others hold 1.
std::vector<AlbedoCell> integrate_albedo_tables(std::span<const Material> materials);

}  // namespace twinray
