#pragma once

#include "core/bvh/triangle_tag.hpp"
#include "core/shading/surface.hpp"

namespace twinray {

// May this ray hit here? Both engines ask during traversal, so what is hidden, cut out or seen from
// behind costs a path nothing, however many layers there are.

/// A blended surface that covers less than this is not there.
inline constexpr float least_coverage = 1.0F / 512;

/// The share of light that meets a cut-out at a point. It is always read from the finest texels,
/// so that every kind of ray sees the same outline.
template <class F>
TWINRAY_SHARED F coverage(const SceneView& scene, const Material& material,
                          const std::array<Int<F>, 3>& corners, const F& u, const F& v) {
    if (material.alpha_mode == AlphaMode::opaque) return F(1.0F);
    const Vec3<F> weights(1.0F - u - v, u, v);
    F alpha(material.opacity);
    if (scene.extras != nullptr) {
        const auto at = [&](int i) { return Lanes<F>::gather_record(scene.extras, corners[i])[6]; };
        alpha *= dot(Vec3<F>(at(0), at(1), at(2)), weights);
    }
    if (material.base_texture.present()) {
        const auto at = [&](int i) { return vertex_at<F>(scene, corners[i]).uv * weights[i]; };
        alpha *= look_up_alpha(scene, material.base_texture, at(0) + at(1) + at(2));
    }
    if (material.alpha_mode == AlphaMode::blend) return saturate(alpha);
    return select(alpha >= F(material.alpha_cutoff), F(1.0F), F(0.0F));
}

template <class F>
TWINRAY_SHARED Mask<F> bit_at(const std::uint32_t* words, const Int<F>& index) {
    return has_flag<F>(Lanes<F>::gather(words, index >> 5) >> (index & Int<F>(31U)), 1);
}

/// Where a ray crosses a triangle.
template <class F>
struct Candidate {
    Int<F> tag;
    Mask<F> front;
    F distance;
    F u;
    F v;
};

template <class F>
TWINRAY_RARE Mask<F> is_clear(const SceneView& scene, Int<F> face, F u, F v, Mask<F> lanes) {
    const auto record = Lanes<F>::gather_record(scene.faces, face);
    const auto word = [&](int i) { return bit_cast<Int<F>>(record[i]); };
    // Other lanes all read one texel, which keeps them from missing the cache.
    u = select(lanes, u, F(0.0F));
    v = select(lanes, v, F(0.0F));
    Mask<F> clear(false);
    for_each_distinct<F>(word(3), lanes, [&](std::uint32_t index, const Mask<F>& same) {
        const F covered =
            coverage<F>(scene, scene.materials[index], {word(0), word(1), word(2)}, u, v);
        clear = clear || (same && covered < F(least_coverage));
    });
    return clear;
}

/// Whether a ray would go through a single-sided face. The camera sees through its back. So does
/// light, unless closed rooms are to have no help.
template <class F>
TWINRAY_SHARED Mask<F> passes_single_side(const FrameParams& frame, const Mask<F>& front,
                                          const PassedLayer<F>& passed, Sight sight) {
    const bool admits_light = frame.studio.fill > 0;
    if (sight == Sight::of_light) return front && Mask<F>(admits_light);
    return !front && (Mask<F>(admits_light || sight == Sight::of_camera) || passed.until > F(0.0F));
}

/// Those of some lanes whose candidate is a hit.
template <class F>
TWINRAY_SHARED Mask<F> filter_hits(const FrameParams& frame, const Candidate<F>& hit,
                                   const PassedLayer<F>& passed, Sight sight, Mask<F> lanes) {
    const Int<F> tag = hit.tag & Int<F>(frame.tag_bits);
    const Int<F> face = select_int<F>(lanes, tag & Int<F>(TriangleTag::face), Int<F>(0U));
    if (frame.scene.hidden_faces != nullptr)
        lanes = lanes && !bit_at<F>(frame.scene.hidden_faces, face);
    if (sight == Sight::of_probe) {
        const Int<F> rank = rank_of<F>(tag, TriangleTag::face, hit.front);
        return lanes && !has_flag<F>(tag, TriangleTag::cut_out) &&
               (hit.distance > passed.until || Lanes<F>::less(rank, passed.rank));
    }
    lanes = lanes && !(passes_single_side(frame, hit.front, passed, sight) &&
                       has_flag<F>(tag, TriangleTag::single_sided));
    if ((frame.tag_bits & TriangleTag::cut_out) == 0) return lanes;

    // Coincident layers are passed in falling rank. The back of a sheet is no layer of its own.
    const Mask<F> cut_out = has_flag<F>(tag, TriangleTag::cut_out);
    const Int<F> rank = rank_of<F>(tag, frame.rank_bits(), hit.front);
    const Mask<F> is_back = cut_out && !hit.front && has_flag<F>(passed.rank, TriangleTag::front);
    lanes =
        lanes && (hit.distance > passed.until || (Lanes<F>::less(rank, passed.rank) && !is_back));

    if (!any(lanes && cut_out)) return lanes;
    return lanes && !is_clear<F>(frame.scene, face, hit.u, hit.v, lanes && cut_out);
}

/// The rest of a ray that goes straight on through a cut-out. It starts just before the surface, to
/// meet whatever lies in the same place.
template <class F>
TWINRAY_SHARED Ray<F> through_layer(const Ray<F>& ray, const Hit<F>& hit,
                                    const Surface<F>& surface) {
    constexpr float least_slant = 0.02F;
    const F slant = max(abs(dot(surface.face_normal, ray.direction)), F(least_slant));
    const F back = min(0.2F * surface.offset / slant, hit.distance);
    const Int<F> rank =
        rank_of<F>(hit.triangle | Int<F>(TriangleTag::cut_out), ~0U, !surface.from_inside);
    return {ray.origin + ray.direction * (hit.distance - back),
            ray.direction,
            ray.t_max - hit.distance + back,
            ray.live,
            {rank, back + 0.2F * surface.offset / slant}};
}

}  // namespace twinray
