#pragma once

#include "core/lanes/colour.hpp"
#include "core/shading/integrator.hpp"

namespace twinray {

/// Below this, a share of light is not worth a ray.
inline constexpr float negligible_share = 0.002F;

/// So many of the faintest layers leave no light, so this limits nothing.
inline constexpr int max_layers = 4096;

/// The state of a path through the studio, and what its ray in flight stands for.
template <class F>
struct StudioPath {
    Vec3<F> light;
    /// The share of what the ray finds that reaches the pixel.
    Vec3<F> weight;
    F travelled;
    /// Reflections so far; passing through a surface is not one.
    F bounces;
    /// Surfaces so far, but for the layers that it has passed.
    F surfaces;
    /// The angle over which the pixel's rays have spread.
    F blur;
    /// Positive once the path has met a background that is left out: light then counts as
    /// `clearness`, at this rate.
    F clearness_per_light;
    F clearness;
    /// The ray leaves the floor, whose colour already holds the light of a ray that meets nothing.
    Mask<F> from_floor;

    TWINRAY_SHARED void add(const Vec3<F>& more) {
        light += only(clearness_per_light == F(0.0F), more);
        clearness += luminance(more) * clearness_per_light;
    }

    /// Calls `copy(member, other's member)` for each member.
    template <class Copy>
    TWINRAY_SHARED void copy_to(StudioPath& other, const Copy& copy) const {
        copy(light, other.light);
        copy(weight, other.weight);
        copy(travelled, other.travelled);
        copy(bounces, other.bounces);
        copy(surfaces, other.surfaces);
        copy(blur, other.blur);
        copy(clearness_per_light, other.clearness_per_light);
        copy(clearness, other.clearness);
        copy(from_floor, other.from_floor);
    }
};

/// How a path goes on from the model or the floor.
template <class F>
struct Bounce {
    /// Relative to the path's weight: light that needs no ray, light if the shadow ray meets
    /// nothing, and the next ray's share.
    Vec3<F> light;
    Vec3<F> shadow_light;
    Vec3<F> carried;
    Ray<F> shadow;
    Ray<F> next;
    F blur;
    Mask<F> reflects;
    /// It goes straight on through what a cut-out does not cover.
    Mask<F> passes_layer;
};

}  // namespace twinray
