#pragma once

#include "core/lanes/colour.hpp"
#include "core/shading/frame_params.hpp"

namespace twinray {

// How texels become linear values, which are then filtered and multiplied by `scale`.

struct ColourTexels {
    static constexpr float scale = 1.0F / (255 * 255);

    template <class F>
    TWINRAY_SHARED static Vec4<F> decode(const Int<F>& texel) {
        const Vec4<F> c = unpack_levels<F>(texel);
        return c * Vec4<F>(c.x, c.y, c.z, F(255.0F));
    }
};

/// Weighs colours by their alpha, so that what is cut away leaves no rim. Divide by the result's w.
struct CutOutTexels {
    static constexpr float scale = 1;

    template <class F>
    TWINRAY_SHARED static Vec4<F> decode(const Int<F>& texel) {
        const Vec4<F> c = unpack_levels<F>(texel);
        const F weight = c.w + clear_texel_weight;
        return {square(Vec3<F>(c)) * (weight * ColourTexels::scale), weight};
    }
};

struct DataTexels {
    static constexpr float scale = 1.0F / 255;

    template <class F>
    TWINRAY_SHARED static Vec4<F> decode(const Int<F>& texel) {
        return unpack_levels<F>(texel);
    }
};

/// A coordinate brought into 0..1.
template <class F>
TWINRAY_SHARED F wrap_coordinate(const F& u, Wrap wrap) {
    if (wrap == Wrap::clamp) return saturate(u);
    if (wrap == Wrap::repeat) return saturate(u - floor(u));
    return saturate(1.0F - abs(u - 2.0F * floor(u * 0.5F) - 1.0F));
}

/// The two texels on either side of a coordinate, and the second one's share.
template <class F>
struct TexelPair {
    Int<F> first;
    Int<F> second;
    F share;

    TWINRAY_SHARED TexelPair(const F& u, const F& side, Wrap wrap) {
        const F position = u * side - 0.5F;
        const F below = floor(position);
        const F last = side - 1.0F;
        const bool repeats = wrap == Wrap::repeat;
        first = Lanes<F>::to_int(select(below < F(0.0F), repeats ? last : F(0.0F), below));
        second = Lanes<F>::to_int(select(below < last, below + 1.0F, repeats ? F(0.0F) : last));
        share = position - below;
    }
};

template <class Texels, class F>
TWINRAY_SHARED Vec4<F> bilinear(const Pixel* texels, const TextureLayout& layout, const Vec2<F>& uv,
                                const F& level, Wrap wrap_u, Wrap wrap_v) {
    const F shrink = power_of_two(-level);
    const F width = max(floor(shrink * static_cast<float>(layout.size.width)), F(1.0F));
    const F height = max(floor(shrink * static_cast<float>(layout.size.height)), F(1.0F));
    const TexelPair<F> x(uv.x, width, wrap_u);
    const TexelPair<F> y(uv.y, height, wrap_v);
    const Int<F> start = Lanes<F>::gather(layout.level_start.data(), Lanes<F>::to_int(level));
    const Int<F> upper = start + y.first * Lanes<F>::to_int(width);
    const Int<F> lower = start + y.second * Lanes<F>::to_int(width);
    const auto texel = [&](const Int<F>& index) {
        return Texels::template decode<F>(Lanes<F>::gather(texels + layout.first_texel, index));
    };
    return lerp(lerp(texel(upper + x.first), texel(upper + x.second), x.share),
                lerp(texel(lower + x.first), texel(lower + x.second), x.share), y.share);
}

/// A trilinear look-up that averages over about `width` in texture coordinates.
template <class Texels, class F>
TWINRAY_SHARED Vec4<F> trilinear(const Pixel* texels, const TextureLayout& layout, Vec2<F> uv,
                                 const F& width, Wrap wrap_u, Wrap wrap_v) {
    uv = {wrap_coordinate(uv.x, wrap_u), wrap_coordinate(uv.y, wrap_v)};
    const F in_texels = width * sqrt(static_cast<float>(layout.size.area()));
    const F coarsest(static_cast<float>(layout.levels - 1));
    const F level = select(in_texels > F(1.0F), min(rough_log2(in_texels), coarsest), F(0.0F));
    const F finer = floor(level);
    Vec4<F> value = bilinear<Texels>(texels, layout, uv, finer, wrap_u, wrap_v);
    if (any(level > finer)) {
        const F coarser = min(finer + 1.0F, coarsest);
        value = lerp(value, bilinear<Texels>(texels, layout, uv, coarser, wrap_u, wrap_v),
                     level - finer);
    }
    return value * F(Texels::scale);
}

template <class F>
TWINRAY_SHARED Vec2<F> in_image(const TextureUse& use, const Vec2<F>& uv) {
    const Vec3<F> point(uv.x, uv.y, F(1.0F));
    return {dot(Vec3<F>(use.to_u), point), dot(Vec3<F>(use.to_v), point)};
}

/// The centre of the texel that a point of an image lies in.
template <class F>
TWINRAY_SHARED Vec2<F> nearest_texel(const TextureLayout& layout, const Vec2<F>& point) {
    const auto centre = [](const F& u, int side) {
        return (floor(u * static_cast<float>(side)) + 0.5F) * (1 / static_cast<float>(side));
    };
    return {centre(point.x, layout.size.width), centre(point.y, layout.size.height)};
}

/// One of a material's textures at a surface's coordinates.
template <class Texels, class F>
TWINRAY_SHARED Vec4<F> look_up(const SceneView& scene, const TextureUse& use, const Vec2<F>& uv,
                               const F& width, bool nearest = false) {
    const float stretch = sqrt(abs(use.to_u.x * use.to_v.y - use.to_u.y * use.to_v.x));
    const TextureLayout& layout = scene.textures[use.image];
    const Vec2<F> point = in_image(use, uv);
    return trilinear<Texels, F>(scene.texels, layout,
                                nearest ? nearest_texel(layout, point) : point, width * stretch,
                                use.wrap_u, use.wrap_v);
}

/// From the finest level.
template <class F>
TWINRAY_SHARED F look_up_alpha(const SceneView& scene, const TextureUse& use, const Vec2<F>& uv) {
    const TextureLayout& layout = scene.textures[use.image];
    const Vec2<F> p = use.nearest ? nearest_texel(layout, in_image(use, uv)) : in_image(use, uv);
    const Vec2<F> wrapped(wrap_coordinate(p.x, use.wrap_u), wrap_coordinate(p.y, use.wrap_v));
    return bilinear<DataTexels, F>(scene.texels, layout, wrapped, F(0.0F), use.wrap_u, use.wrap_v)
               .w *
           DataTexels::scale;
}

}  // namespace twinray
