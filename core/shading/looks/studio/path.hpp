#pragma once

#include "core/shading/integrator.hpp"

namespace twinray {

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
    /// The angle over which the sky is averaged if the ray reaches it.
    F blur;
    /// How far light is followed from here on. Beyond it is sky, which lights closed rooms.
    F horizon;
    /// Positive once the path has met a background that is left out: light then counts as
    /// `clearness`, at this rate.
    F clearness_per_light;
    F clearness;
    /// The ray leaves the floor, whose colour already holds the light of a ray that meets nothing.
    Mask<F> from_floor;
    Sampler<F> sampler;

    TWINRAY_SHARED void add(const Vec3<F>& more) {
        light += only(clearness_per_light == F(0.0F), more);
        clearness += luminance(more) * clearness_per_light;
    }

    /// Random points for one depth; purpose 0 places the sample in its pixel.
    [[nodiscard]] TWINRAY_SHARED Vec2<F> choice_point(int depth) const {
        return sampler.point(3 * depth + 1);
    }
    [[nodiscard]] TWINRAY_SHARED Vec2<F> direction_point(int depth) const {
        return sampler.point(3 * depth + 2);
    }
    [[nodiscard]] TWINRAY_SHARED Vec2<F> lamp_point(int depth) const {
        return sampler.point(3 * depth + 3);
    }
};

/// How a path goes on from the model or the floor.
template <class F>
struct Bounce {
    /// Relative to the path's weight: light that needs no ray, light if the key light is in sight,
    /// and the next ray's share.
    Vec3<F> light;
    Vec3<F> key_light;
    Vec3<F> carried;
    Vec3<F> shadow_origin;
    Ray<F> next;
    F blur;
    Mask<F> reflects;
    /// It goes straight on through what a cut-out does not cover.
    Mask<F> passes_layer;
};

/// So many of the faintest layers leave no light, so this limits nothing.
inline constexpr int max_layers = 4096;

/// The reflections that a path follows, after which the unblocked sky stands in for the rest.
template <bool refined>
inline constexpr float max_bounces = refined ? 3 : 1;

}  // namespace twinray
