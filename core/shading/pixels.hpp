#pragma once

#include <type_traits>

#include "core/film/sample_means.hpp"
#include "core/film/tone.hpp"
#include "core/shading/looks/classic.hpp"
#include "core/shading/looks/inspection.hpp"
#include "core/shading/looks/studio/path_tracer.hpp"
#include "core/shading/looks/studio/preview.hpp"
#include "core/shading/looks/teaching.hpp"

namespace twinray {

/// Calls `run(std::type_identity<Shader>())` with the shader of a kind.
template <class F, class Run>
auto with_shader(ShaderKind shader, const Run& run) {
    switch (shader) {
        case ShaderKind::classic: return run(std::type_identity<ClassicShader<F>>());
        case ShaderKind::teaching: return run(std::type_identity<TeachingShader<F>>());
        case ShaderKind::occlusion: return run(std::type_identity<OcclusionShader<F>>());
        case ShaderKind::cost: return run(std::type_identity<CostShader<F>>());
        case ShaderKind::surface: return run(std::type_identity<SurfaceShader<F>>());
        case ShaderKind::selection: return run(std::type_identity<SelectionShader<F>>());
        case ShaderKind::preview: return run(std::type_identity<PreviewShader<F, false>>());
        case ShaderKind::layered_preview: return run(std::type_identity<PreviewShader<F, true>>());
        case ShaderKind::paths: return run(std::type_identity<PathShader<F, false>>());
        case ShaderKind::layered_paths: break;
    }
    return run(std::type_identity<PathShader<F, true>>());
}

/// The studio's shaders give light that is yet to be exposed, and have a background.
template <class Shader>
inline constexpr bool is_studio = std::is_base_of_v<StudioShader<typename Shader::Float>, Shader>;

/// A group of pixels, by column and row. Those outside the picture are not traced.
template <class F>
struct PixelGroup {
    Vec2<F> place;

    [[nodiscard]] TWINRAY_SHARED Mask<F> inside(Size size) const {
        return place.x < F(static_cast<float>(size.width)) &&
               place.y < F(static_cast<float>(size.height));
    }
    [[nodiscard]] TWINRAY_SHARED Sampler<F> sampler(int sample) const {
        return {number(), static_cast<std::uint32_t>(sample)};
    }
    [[nodiscard]] TWINRAY_SHARED glm::ivec2 corner() const {
        const std::uint32_t first = Lanes<F>::first(number(), Mask<F>(true));
        return {first & 0xFFFFU, first >> 16};
    }
    [[nodiscard]] TWINRAY_SHARED Int<F> number() const {
        return Lanes<F>::to_int(place.y) << 16 | Lanes<F>::to_int(place.x);
    }
};

template <class F>
TWINRAY_SHARED Ray<F> camera_ray(const FrameParams& frame, const Vec2<F>& position,
                                 const Mask<F>& live) {
    const Vec3<F> across = Vec3<F>(frame.grid.corner) + Vec3<F>(frame.grid.right) * position.x +
                           Vec3<F>(frame.grid.down) * position.y;
    Vec3<F> eye(frame.eye);
    Vec3<F> direction(frame.forward);
    if (frame.orthographic) {
        eye += across;
    } else {
        direction = normalize(across);
    }
    return {eye + direction * F(frame.start),
            direction,
            F(unlimited_distance),
            live,
            {Int<F>(0U), F(0.0F)}};
}

/// A direction of Lambert's equal-area map of the sphere.
template <class F>
TWINRAY_SHARED Vec3<F> panorama_direction(Size size, const Vec2<F>& position) {
    const F height = 1.0F - position.y * (2 / static_cast<float>(size.height));
    const Vec2<F> around = on_circle(position.x * (1 / static_cast<float>(size.width))) *
                           sqrt(saturate(1.0F - height * height));
    return normalize(Vec3<F>(around.x, height, around.y));
}

/// Where in its pixel a sample lies: at the centre, except in mode 8.
template <class Shader, class F>
TWINRAY_SHARED Vec2<F> within_pixel(const FrameParams& frame, const Sampler<F>& sampler) {
    if (!Shader::multisampled || frame.mode != Mode::supersampled) return Vec2<F>(F(0.5F));
    if (Shader::refines && !frame.is_live) return sampler.point(0);
    // A rotated grid: no two of the four samples share a row or a column.
    const std::uint32_t column = sampler.sample % 4;
    const std::uint32_t row = (0x2031U >> (4 * column)) & 3;
    return Vec2<F>((glm::vec2(column, row) + 0.5F) * 0.25F);
}

/// The camera rays of one sample in each of a tracer's pixels.
template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void start_rays(const FrameParams& frame,
                               const Groups<PixelGroup<F>, Tracer>& pixels, int sample,
                               Groups<Ray<F>, Tracer>& rays) {
    for (int g = 0; g < Tracer::groups; ++g) {
        const Vec2<F> position =
            pixels[g].place + within_pixel<Shader>(frame, pixels[g].sampler(sample));
        rays[g] = camera_ray(frame, position, pixels[g].inside(frame.size));
        if (is_studio<Shader> && frame.panoramic) {
            rays[g].origin = Vec3<F>(frame.eye);
            rays[g].direction = panorama_direction(frame.size, position);
        }
    }
}

/// Starts one sample's paths, with the rays of the frame's own shader.
template <class Shader, class FrameShader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void start_sample(const FrameParams& frame,
                                 const Groups<PixelGroup<F>, Tracer>& pixels, int sample,
                                 Groups<Ray<F>, Tracer>& rays,
                                 Groups<typename Shader::Path, Tracer>& paths) {
    start_rays<FrameShader, Tracer>(frame, pixels, sample, rays);
    for (int g = 0; g < Tracer::groups; ++g)
        paths[g] = Shader::start(frame, pixels[g].sampler(sample));
}

/// The finished paths of one sample.
template <class Shader, class FrameShader = Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void trace_sample(const FrameParams& frame, Tracer& tracer,
                                 const Groups<PixelGroup<F>, Tracer>& pixels, int sample,
                                 Groups<typename Shader::Path, Tracer>& paths) {
    Groups<Ray<F>, Tracer> rays;
    start_sample<Shader, FrameShader, Tracer>(frame, pixels, sample, rays, paths);
    trace_paths<Shader>(frame, tracer, rays, paths);
}

/// Adds the light that one sample found in each of a tracer's pixels to the film, with its guides,
/// unless the tracer is suspended.
template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED void add_sample(const FrameParams& frame, Tracer& tracer,
                               const Groups<PixelGroup<F>, Tracer>& pixels, int sample,
                               const Groups<Vec4<F>, Tracer>& light, const SampleMeans& film) {
    using Guide = typename Shader::Guide;
    const bool has_guides = film.geometry.exists();
    Groups<typename Guide::Path, Tracer> guides;
    if (has_guides) trace_sample<Guide, Shader>(frame, tracer, pixels, sample, guides);
    if (tracer.is_suspended()) return;
    for (int g = 0; g < Tracer::groups; ++g) {
        if (!any(pixels[g].inside(frame.size))) continue;
        const glm::ivec2 corner = pixels[g].corner();
        if (has_guides)
            film.add_guides(corner, sample, light[g], Guide::guides_of(frame, guides[g]));
        film.add_light(corner, sample, light[g]);
    }
}

/// The mean of the frame's samples in each of a tracer's pixels, for a shader that does not refine.
template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED Groups<Vec4<F>, Tracer> mean_results(const FrameParams& frame, Tracer& tracer,
                                                    const Groups<PixelGroup<F>, Tracer>& pixels) {
    const int count = Shader::multisampled ? frame.samples.count : 1;
    Groups<Vec4<F>, Tracer> means;
    for (int g = 0; g < Tracer::groups; ++g) means[g] = Vec4<F>(F(0.0F));
    for (int sample = 0; sample < count; ++sample) {
        Groups<typename Shader::Path, Tracer> paths;
        trace_sample<Shader>(frame, tracer, pixels, sample, paths);
        for (int g = 0; g < Tracer::groups; ++g) means[g] += Shader::result(paths[g]);
    }
    for (int g = 0; g < Tracer::groups; ++g) means[g] *= F(1.0F / static_cast<float>(count));
    return means;
}

/// Draws a tracer's groups of pixels with a shader that does not refine: into the film if there is
/// one, and otherwise by `store(group, pixels)`. Only the studio has a film.
template <class Shader, class Tracer, class Store, class F = typename Tracer::Float>
TWINRAY_SHARED void draw_pixels(const FrameParams& frame, Tracer& tracer,
                                const Groups<PixelGroup<F>, Tracer>& pixels,
                                const SampleMeans& film, const Store& store) {
    const auto means = mean_results<Shader>(frame, tracer, pixels);
    for (int g = 0; g < Tracer::groups; ++g) {
        if constexpr (!is_studio<Shader>) {
            store(g, Shader::develop(frame, means[g], pixels[g].number()));
        } else if (!film.light.exists()) {
            store(g, display_pixel(means[g], frame.studio.exposure * frame.studio.compensation,
                                   pixels[g].number()));
        } else if (any(pixels[g].inside(frame.size))) {
            film.light.write_group<F>(pixels[g].corner(), means[g]);
        }
    }
}

}  // namespace twinray
