#pragma once

#include "core/bvh/ray.hpp"

namespace twinray {

/// What one path through the studio brings back.
template <class F>
struct FilmSample {
    /// Linear and premultiplied, before exposure.
    Vec3<F> light;
    F alpha;

    // The guides are those of the first rough surface, which may be seen by way of mirrors and
    // glass.

    /// With the tint of those on the way. It is 1 for the background and the floor.
    Vec3<F> albedo;
    /// Zero for the background.
    Vec3<F> normal;
    /// The path's length from the eye, or 0 for the background.
    F depth;
    /// The part of `light` that has no noise: what glows there or on the way, or the background.
    Vec3<F> emitted;

    /// The path took the less likely way at glass or a partly clear surface, so the guides mean
    /// nothing: those of the pixel's other samples, or of its neighbours, stand in.
    Mask<F> strays;

    /// The camera ray's own.
    Hit<F> first_hit;
};

}  // namespace twinray
