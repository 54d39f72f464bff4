#pragma once

#include "core/film/sample_means.hpp"

namespace twinray {

/// Gives each pixel whose samples have all strayed the guides of the nearest in its row that has
/// some. They still count as none, so the next sample replaces them.
struct BorrowGuides {
    SampleMeans means;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        constexpr int neighbours = 8;
        Mask<F> lacks = means.emitted.read<F>(p).w == F(0.0F);
        for (int i = 0; i < neighbours && any(lacks); ++i) {
            const glm::ivec2 from(p.x + (i % 2 == 0 ? -1 : 1) * (i / 2 + 1), p.y);
            const Mask<F> takes = lacks && means.emitted.read<F>(from).w > F(0.0F);
            if (!any(takes)) continue;
            const auto borrow = [&](const Layer<4>& layer, int channels) {
                Vec4<F> own = layer.read<F>(p);
                const Vec4<F> other = layer.read<F>(from);
                for (int c = 0; c < channels; ++c) own[c] = select(takes, other[c], own[c]);
                layer.write<F>(p, own);
            };
            borrow(means.albedo_and_spread, 3);
            borrow(means.emitted, 3);
            borrow(means.geometry, 4);
            lacks = lacks && !takes;
        }
    }
};

}  // namespace twinray
