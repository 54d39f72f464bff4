#pragma once

#include "core/lanes/lanes.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

/// The word that a BVH keeps with each triangle: its face's number, and why it needs filtering.
///
/// A hit's *rank* is that word with `front` in place of `single_sided`. Of hits that tie, the
/// highest is seen: the one that faces the ray, then a decal before its wall, then the later face.
struct TriangleTag {
    static constexpr std::uint32_t face = (1U << 28) - 1;
    static constexpr std::uint32_t single_sided = 1U << 28;
    static constexpr std::uint32_t cut_out = 1U << 29;
    static constexpr std::uint32_t front = 1U << 30;
    static_assert(max_triangles <= face);

    static constexpr std::uint32_t flags_of(const Material& material) {
        const bool has_far_side = material.solid && material.transmission > 0;
        return (material.single_sided && !has_far_side ? single_sided : 0) |
               (material.alpha_mode != AlphaMode::opaque ? cut_out : 0);
    }

    static std::uint32_t of(const Scene& scene, std::uint32_t number) {
        return number | flags_of(scene.materials[scene.faces[number].material]);
    }
};

template <class F>
TWINRAY_SHARED Mask<F> has_flag(const Int<F>& word, std::uint32_t flag) {
    return bit_cast<Mask<F>>((word & Int<F>(flag)) == Int<F>(flag));
}

/// `kept` is the tag's bits that count.
template <class F>
TWINRAY_SHARED Int<F> rank_of(const Int<F>& tag, std::uint32_t kept, const Mask<F>& front) {
    return (tag & Int<F>(kept)) | select_int<F>(front, Int<F>(TriangleTag::front), Int<F>(0U));
}

}  // namespace twinray
