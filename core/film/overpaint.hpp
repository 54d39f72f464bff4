#pragma once

#include "core/film/layer.hpp"
#include "core/frame/image.hpp"
#include "core/lanes/colour.hpp"

namespace twinray {

/// The last pass over a frame's pixels, for those that need it: a plain background behind them, and
/// the selection's outline over them.
struct Overpaint {
    Size size;
    /// 0 for none.
    Pixel background;
    /// What `SelectionShader` drew, or empty.
    ImageView selection;
    ImageView pixels;

    template <class F>
    TWINRAY_SHARED void run(glm::ivec2 p) const {
        Vec4<F> levels = unpack_levels<F>(read<F>(pixels, p));
        if (background != 0) {
            const Vec4<F> behind(unpack_levels<float>(background));
            levels = {lerp(Vec3<F>(behind), Vec3<F>(levels), levels.w * (1.0F / 255)), behind.w};
        }
        if (selection.pixels != nullptr)
            levels = lerp(levels, Vec4<F>(glm::vec4(255, 150, 20, 255)), highlight<F>(p));

        std::array<float, Lanes<F>::count> values;
        Lanes<F>::store(values.data(), bit_cast<F>(pack_levels(levels, F(0.5F))));
        for (int lane = 0; lane < Lanes<F>::count && p.x + lane < size.width; ++lane)
            pixels.row(p.y)[p.x + lane] = bit_cast<Pixel>(values[lane]);
    }

private:
    /// A run, with the picture's border repeated beyond it.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED Int<F> read(ImageView picture, glm::ivec2 p) const {
        const int y = p.y < 0 ? 0 : (p.y < size.height ? p.y : size.height - 1);
        const F x = min(max(columns_from<F>(p.x), F(0.0F)), F(static_cast<float>(size.width - 1)));
        return Lanes<F>::gather(picture.row(y), Lanes<F>::to_int(x));
    }

    /// Full along the selection's edge, and faint inside it.
    template <class F>
    [[nodiscard]] TWINRAY_SHARED F highlight(glm::ivec2 p) const {
        constexpr float tint = 0.06F;
        const int reach = 1 + size.height / 900;
        const auto selected = [&](int x, int y) {
            return Lanes<F>::to_float(read<F>(selection, {p.x + x * reach, p.y + y * reach}) &
                                      Int<F>(1U));
        };
        const F centre = selected(0, 0);
        F unlike(0.0F);
        for (int i = 0; i < 9; ++i) unlike += abs(selected(i % 3 - 1, i / 3 - 1) - centre);
        return max(saturate(unlike * (1.0F / 3)), centre * tint);
    }
};

}  // namespace twinray
