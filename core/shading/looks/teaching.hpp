#pragma once

// Modes 1 to 8, which teach. They are compiled apart, so that they cost modes 9 and 0 nothing.

#include "core/shading/looks/classic.hpp"

namespace twinray {

/// A shader whose paths hold sRGB levels, as shares of 255, and not light.
template <class F>
struct LevelShader : ShaderDefaults<F> {
    static constexpr bool black_background = false;

    TWINRAY_SHARED static Int<F> develop(const FrameParams& /*frame*/, const Vec4<F>& mean,
                                         const Int<F>& /*pixel*/) {
        return pack_levels(mean * F(255.0F), F(0.5F));
    }
};

/// Mode 1: the tests that a camera ray took, as a heat map.
template <class F>
struct CostShader : LevelShader<F> {
    using Path = typename ShaderDefaults<F>::Path;

    static constexpr Query query = Query::cost;

    TWINRAY_SHARED static void shade(const FrameParams& /*frame*/, int /*depth*/, const Hit<F>& hit,
                                     Ray<F>& /*ray*/, Path& path, const ShadowRay<F>& /*shadow*/) {
        constexpr auto stops = heat_stops;
        constexpr int steps = stops.size() - 1;
        const F position = rough_log2(max(hit.distance, F(1.0F)) * (1.0F / heat_fewest_tests)) *
                           (steps / rough_log2(float{heat_most_tests} / heat_fewest_tests));
        const auto colour = [&](int stop) { return Vec3<F>(unpack_levels<float>(stops[stop])); };
        Vec3<F> levels = colour(0);
        for (int i = 0; i < steps; ++i) {
            levels = lerp(levels, colour(i + 1), saturate(position - static_cast<float>(i)));
        }
        path.light = levels * F(1.0F / 255);
    }
};

/// For each edge of a hit's triangle, the angle in pixels between the ray and the plane through the
/// eye and that edge.
template <class F>
TWINRAY_SHARED Vec3<F> pixels_to_edges(const FrameParams& frame, const Surface<F>& surface,
                                       const Ray<F>& ray) {
    const auto corners = corner_positions(frame.scene, surface);
    const Vec3<F> eye = ray.origin - ray.direction * F(frame.start);
    const auto angle = [&](const Vec3<F>& from, const Vec3<F>& to) {
        return abs(dot(ray.direction, normalize(cross(from - eye, to - from))));
    };
    return Vec3<F>(angle(corners[0], corners[1]), angle(corners[1], corners[2]),
                   angle(corners[2], corners[0])) *
           F(1 / frame.pixel_angle);
}

/// Modes 2 to 6, and the classic look's mode 8: steps up to the classic picture.
template <class F>
struct TeachingShader : ClassicShader<F> {
    using Path = typename ShaderDefaults<F>::Path;

    static constexpr bool multisampled = true;

    TWINRAY_SHARED static void shade(const FrameParams& frame, int depth, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        if (frame.mode <= Mode::unlit) {
            path.light = only(hit.found, unlit(frame, hit, ray));
        } else {
            ClassicShader<F>::shade(frame, depth, hit, ray, path, shadow);
        }
        if (frame.mode == Mode::lit) {
            path.light += only(shadow.ray.live, shadow.light);
            shadow.ray.live = Mask<F>(false);
        }
        if (frame.mode != Mode::supersampled) ray.live = Mask<F>(false);
    }

private:
    TWINRAY_SHARED static Vec3<F> unlit(const FrameParams& frame, const Hit<F>& hit,
                                        const Ray<F>& ray) {
        const Surface<F> surface = surface_at(frame, ray, hit, hit.distance + frame.start);
        if (frame.mode == Mode::unlit) return base_colour(frame.scene, surface, hit.found);
        if (frame.mode == Mode::normals) return square(surface.normal * F(0.5F) + F(0.5F));
        const F facing = -dot(surface.face_normal, ray.direction);
        const Vec3<F> fill(0.2F + 0.6F * facing);
        const Vec3<F> ink(glm::vec3(0.004F, 0.02F, 0.09F));
        const F pixels = smallest(pixels_to_edges(frame, surface, ray));
        return select(is_cap(hit), surface.vertex_colour,
                      lerp(ink, fill, smooth_step(0.1F, 0.9F, pixels)));
    }
};

/// Mode 7: the share of a fixed spiral of short rays that meets nothing.
template <class F>
struct OcclusionShader : ShaderDefaults<F> {
    struct Path {
        Vec3<F> light;
        Vec3<F> normal;
        Vec2<F> spiral_shift;
        Mask<F> found;
    };

    static constexpr int shadow_rays = 16;
    static constexpr float reach = 0.2F;

    TWINRAY_SHARED static Path start(const FrameParams& /*frame*/, const Sampler<F>& sampler) {
        constexpr std::uint32_t steps = 117;
        const Int<F> noise = hash(sampler.pixel ^ Int<F>(hash(1U)));
        const Vec2<F> shift(fraction_of<F>(noise + Int<F>(steps * r2_step_x)),
                            fraction_of<F>((noise << 16) + Int<F>(steps * r2_step_y)));
        return {Vec3<F>(F(0.0F)), Vec3<F>(F(0.0F)), shift, Mask<F>(false)};
    }

    TWINRAY_SHARED static void shade(const FrameParams& frame, int /*depth*/, const Hit<F>& hit,
                                     Ray<F>& ray, Path& path, const ShadowRay<F>& shadow) {
        const Surface<F> surface = surface_at(frame, ray, hit, hit.distance);
        path.normal = surface.face_normal;
        path.found = hit.found;
        shadow.ray.origin = surface.above();
        shadow.light = Vec3<F>(F(0.85F / shadow_rays));
    }

    TWINRAY_SHARED static void aim(const FrameParams& frame, int number, const Path& path,
                                   Ray<F>& shadow) {
        constexpr float golden_turn = 0.618034F;
        // Each pixel takes its spiral's points in the order that sends a round's rays the same way:
        // half a spiral has about one point in each of 8 sectors, and 5 steps go one sector on.
        constexpr int sectors = shadow_rays / 2;
        const auto first = static_cast<float>(number - number % sectors);
        const F first_turn = path.spiral_shift.x + first * golden_turn;
        const Int<F> sectors_on = Int<F>(number) - Lanes<F>::to_int(first_turn * float{sectors});
        const F step = first + Lanes<F>::to_float((sectors_on * Int<F>(5U)) & Int<F>(sectors - 1U));
        const Vec2<F> point(path.spiral_shift.x + step * golden_turn,
                            (path.spiral_shift.y + step) * (1.0F / shadow_rays));
        shadow.direction = cosine_weighted(path.normal, point);
        shadow.t_max = F(reach * frame.radius);
        shadow.live = path.found;
    }
};

}  // namespace twinray
