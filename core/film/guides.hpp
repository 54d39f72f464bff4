#pragma once

#include "core/bvh/ray.hpp"

namespace twinray {

/// What is known without noise about the light that a camera ray brings back.
template <class F>
struct Guides {
    /// What glows, and the background.
    Vec3<F> emitted;
    /// An estimate of the rest, with its textures, highlights and sharp reflections, but without
    /// the shadows and bounce light that paths add. It is positive wherever `depth` is.
    Vec3<F> shading;

    /// Those of the surface that the pixel shows, perhaps in a flat mirror or through thin glass.
    /// The depth is the length of the way from the eye. Both are zero for the background.
    Vec3<F> normal;
    F depth;

    /// The camera ray's own.
    Hit<F> first_hit;
};

}  // namespace twinray
