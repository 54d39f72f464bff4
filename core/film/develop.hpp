#pragma once

#include "core/film/sample_means.hpp"
#include "core/film/tone.hpp"

namespace twinray {

/// Turns the film into a picture: 8-bit pixels, or linear light before exposure.
struct Develop {
    SampleMeans means;
    /// Replaces that of the means, if it exists.
    Layer<4> ratio;
    Size size;
    float exposure;
    /// One of these two is empty.
    ImageView pixels;
    glm::vec4* linear;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        constexpr int lanes = Lanes<F>::count;
        const Vec4<F> light =
            ratio.exists() ? means.read<F>(p).lit_by(ratio.read<F>(p)) : means.light.read<F>(p);
        const int count = size.width - p.x < lanes ? size.width - p.x : lanes;
        std::array<float, lanes> values;
        if (linear != nullptr) {
            glm::vec4* row = linear + (static_cast<std::ptrdiff_t>(p.y) * size.width + p.x);
            for (int c = 0; c < 4; ++c) {
                Lanes<F>::store(values.data(), c < 3 ? max(light[c], F(0.0F)) : saturate(light.w));
                for (int lane = 0; lane < count; ++lane) row[lane][c] = values[lane];
            }
            return;
        }
        const Int<F> number = Int<F>(p.y << 16) | Lanes<F>::to_int(columns_from<F>(p.x));
        Lanes<F>::store(values.data(), bit_cast<F>(display_pixel(light, exposure, number)));
        for (int lane = 0; lane < count; ++lane)
            pixels.row(p.y)[p.x + lane] = bit_cast<Pixel>(values[lane]);
    }
};

}  // namespace twinray
