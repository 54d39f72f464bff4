#pragma once

// The order of the rays, for every look and both engines.
//
// A Tracer has a lane type `Float`, a number of `groups` of lanes that it traces together (one in a
// CUDA thread, a tile's worth on the CPU), `trace<Query>(rays, hits, sight)`, and `any_live(rays)`,
// which is true while it has work. If it `is_suspended()`, its pixels will be drawn again.
//
// A Shader derives from `ShaderDefaults`. Its `shade` adds what a hit gives to the path without
// further rays, turns the ray into the next one, and sets the shadow ray toward a light.

#include "core/shading/sampling.hpp"
#include "core/shading/surface.hpp"

namespace twinray {

template <class T, class Tracer>
using Groups = std::array<T, Tracer::groups>;

/// A shadow ray, and the light that its path gains if nothing is in the way.
template <class F>
struct ShadowRay {
    Ray<F>& ray;
    Vec3<F>& light;
};

template <class F>
struct ShaderDefaults {
    using Float = F;

    struct Path {
        Vec3<F> light;
        F travelled;
    };

    static constexpr Query query = Query::closest_hit;
    static constexpr int max_depth = 1;
    /// Above 1, `aim(frame, number, path, ray)` turns the shadow ray before each use.
    static constexpr int shadow_rays = 1;
    /// Whether a frame may have several samples, and whether they add to those of earlier frames.
    /// A shader that refines ends its own paths, and each engine calls `advance_paths` for it in
    /// the order that keeps its lanes full.
    static constexpr bool multisampled = false;
    static constexpr bool refines = false;
    static constexpr bool black_background = true;
    /// Whether it draws materials that are layered.
    static constexpr bool is_layered = false;

    TWINRAY_SHARED static Path start(const FrameParams& frame, const Sampler<F>& /*sampler*/) {
        return {Vec3<F>(F(0.0F)), F(frame.start)};
    }

    /// Leaves alive only the rays that reach their light.
    template <class Tracer>
    TWINRAY_SHARED static void cast_shadows(const FrameParams& /*frame*/, Tracer& tracer,
                                            Groups<Ray<F>, Tracer>& rays,
                                            Groups<Vec3<F>, Tracer>& /*light*/) {
        Groups<Hit<F>, Tracer> blockers;
        tracer.template trace<Query::any_hit>(rays, blockers, Sight::of_light);
        for (int g = 0; g < Tracer::groups; ++g) rays[g].live = rays[g].live && !blockers[g].found;
    }

    template <class AnyPath>
    TWINRAY_SHARED static void add_light(AnyPath& path, const Vec3<F>& light) {
        path.light += light;
    }

    /// A finished path's colour and alpha.
    template <class AnyPath>
    TWINRAY_SHARED static Vec4<F> result(const AnyPath& path) {
        return {saturate(path.light), F(1.0F)};
    }

    /// The mean of a pixel's results as a `Pixel`.
    TWINRAY_SHARED static Int<F> develop(const FrameParams& /*frame*/, const Vec4<F>& mean,
                                         const Int<F>& /*pixel*/) {
        return encode_pixel(Vec3<F>(mean), F(1.0F), F(0.5F));
    }
};

template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void gather_light(const FrameParams& frame, Tracer& tracer,
                                 Groups<Ray<F>, Tracer>& shadow_rays,
                                 Groups<Vec3<F>, Tracer>& light,
                                 Groups<typename Shader::Path, Tracer>& paths) {
    for (int number = 0; number < Shader::shadow_rays; ++number) {
        if constexpr (Shader::shadow_rays > 1) {
            for (int g = 0; g < Tracer::groups; ++g)
                Shader::aim(frame, number, paths[g], shadow_rays[g]);
        }
        if (!Tracer::any_live(shadow_rays)) return;
        Shader::cast_shadows(frame, tracer, shadow_rays, light);
        for (int g = 0; g < Tracer::groups; ++g) {
            if (any(shadow_rays[g].live))
                Shader::add_light(paths[g], only(shadow_rays[g].live, light[g]));
        }
    }
}

/// Takes each live path to its next surface, and lights it there.
template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void advance_paths(const FrameParams& frame, Tracer& tracer, int depth,
                                  Groups<Ray<F>, Tracer>& rays,
                                  Groups<typename Shader::Path, Tracer>& paths) {
    Groups<Hit<F>, Tracer> hits;
    Groups<Ray<F>, Tracer> shadow_rays;
    Groups<Vec3<F>, Tracer> light;
    tracer.template trace<Shader::query>(rays, hits, depth == 0 ? Sight::of_camera : Sight::of_ray);
    prefetch_surfaces(frame.scene, hits);
    for (int g = 0; g < Tracer::groups; ++g) {
        shadow_rays[g].live = Mask<F>(false);
        if (Shader::black_background) rays[g].live = hits[g].found;
        if (!any(rays[g].live)) continue;
        Shader::shade(frame, depth, hits[g], rays[g], paths[g], {shadow_rays[g], light[g]});
    }
    gather_light<Shader>(frame, tracer, shadow_rays, light, paths);
}

/// Follows camera rays until each path has ended.
template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void trace_paths(const FrameParams& frame, Tracer& tracer,
                                Groups<Ray<F>, Tracer>& rays,
                                Groups<typename Shader::Path, Tracer>& paths) {
    for (int depth = 0; depth < Shader::max_depth && Tracer::any_live(rays); ++depth)
        advance_paths<Shader>(frame, tracer, depth, rays, paths);
}

}  // namespace twinray
