#pragma once

#include <type_traits>

#include "core/shading/looks/classic.hpp"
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
        case ShaderKind::preview: return run(std::type_identity<PreviewShader<F, false>>());
        case ShaderKind::layered_preview: return run(std::type_identity<PreviewShader<F, true>>());
        case ShaderKind::paths: return run(std::type_identity<PathShader<F, false>>());
        case ShaderKind::layered_paths: break;
    }
    return run(std::type_identity<PathShader<F, true>>());
}

/// A group of pixels, by column and row. Those outside the picture are not traced.
template <class F>
struct PixelGroup {
    Vec2<F> place;

    [[nodiscard]] TWINRAY_SHARED Mask<F> inside(Size size) const {
        return place.x < F(static_cast<float>(size.width)) &&
               place.y < F(static_cast<float>(size.height));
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

/// Where in its pixel a sample lies: at the centre, except in mode 8.
template <class Shader, class F>
TWINRAY_SHARED Vec2<F> within_pixel(const FrameParams& frame, const Sampler<F>& sampler) {
    if (!Shader::multisampled || frame.mode != Mode::supersampled) return Vec2<F>(F(0.5F));
    if (Shader::refines) return sampler.point(0);
    // A rotated grid: no two of the four samples share a row or a column.
    const std::uint32_t row = (0x2031U >> (4 * sampler.sample)) & 3;
    return Vec2<F>((glm::vec2(sampler.sample, row) + 0.5F) * 0.25F);
}

/// A refined picture keeps this many floats for each pixel between frames.
inline constexpr int sums_per_pixel = 4;

/// Draws a tracer's groups of pixels. `kept_sums` belongs to these pixels, and is used only by a
/// shader that refines. Samples are added one by one, so batching them cannot change the picture.
template <class Shader, class Tracer, class F = typename Tracer::Float>
TWINRAY_SHARED Groups<Int<F>, Tracer> draw_pixels(const FrameParams& frame, Tracer& tracer,
                                                  const Groups<PixelGroup<F>, Tracer>& pixels,
                                                  float* kept_sums) {
    const int first = Shader::refines ? frame.samples.first : 0;
    const int end = Shader::multisampled ? first + frame.samples.count : 1;
    const auto kept = [&](int g, int channel) {
        return kept_sums + (g * sums_per_pixel + channel) * Lanes<F>::count;
    };
    Groups<Vec4<F>, Tracer> sums;
    for (int g = 0; g < Tracer::groups; ++g) {
        for (int c = 0; c < sums_per_pixel; ++c) {
            sums[g][c] = first == 0 ? F(0.0F) : Lanes<F>::load(kept(g, c));
        }
    }
    for (int sample = first; sample < end; ++sample) {
        Groups<Ray<F>, Tracer> rays;
        Groups<typename Shader::Path, Tracer> paths;
        for (int g = 0; g < Tracer::groups; ++g) {
            const Sampler<F> sampler{pixels[g].number(), static_cast<std::uint32_t>(sample)};
            const Vec2<F> position = pixels[g].place + within_pixel<Shader>(frame, sampler);
            rays[g] = camera_ray(frame, position, pixels[g].inside(frame.size));
            paths[g] = Shader::start(frame, sampler);
        }
        trace_paths<Shader>(frame, tracer, rays, paths);
        for (int g = 0; g < Tracer::groups; ++g) {
            const auto result = Shader::result(paths[g]);
            if constexpr (Shader::refines) {
                sums[g] += Vec4<F>(result.light, result.alpha);
            } else {
                sums[g] += result;
            }
        }
    }
    Groups<Int<F>, Tracer> drawn;
    const bool keeps = Shader::refines && !tracer.is_suspended();
    for (int g = 0; g < Tracer::groups; ++g) {
        if (keeps) {
            for (int c = 0; c < sums_per_pixel; ++c) Lanes<F>::store(kept(g, c), sums[g][c]);
        }
        drawn[g] =
            Shader::develop(frame, sums[g] * F(1.0F / static_cast<float>(end)), pixels[g].number());
    }
    return drawn;
}

}  // namespace twinray
