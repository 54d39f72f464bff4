#pragma once

#include <cstring>

#include "core/shading/pixels.hpp"
#include "cpu/kernels.hpp"
#include "cpu/kernels/ray_tile.hpp"
#include "cpu/kernels/simd.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

inline constexpr int tile_side = 8;
inline constexpr int group_rows = width / group_columns;

/// While it lives, denormal floats count as zero, as on the GPU. They are slow, and highlights
/// raised to a power are full of them.
class FlushDenormals {
public:
    FlushDenormals() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
    ~FlushDenormals() { _mm_setcsr(saved_); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
    unsigned saved_ = _mm_getcsr();
};

TWINRAY_SHARED glm::ivec2 group_corner(glm::ivec2 tile, int group) {
    constexpr int across = tile_side / group_columns;
    return {tile.x + group % across * group_columns, tile.y + group / across * group_rows};
}

TWINRAY_SHARED void store_group(Words pixels, glm::ivec2 corner, Size size, ImageView target) {
    const auto values = lanes_of(pixels);
    const int columns = size.width - corner.x;
    for (int row = 0; row < group_rows && corner.y + row < size.height; ++row) {
        Pixel* to = target.row(corner.y + row) + corner.x;
        if (columns >= group_columns) {
            std::memcpy(to, &values[row * group_columns], group_columns * sizeof(Pixel));
        } else {
            for (int x = 0; x < columns; ++x) to[x] = values[row * group_columns + x];
        }
    }
}

TWINRAY_SHARED std::array<PixelGroup<Floats>, tile_groups> pixels_of(glm::ivec2 tile) {
    const Vec2<Floats> in_group(each_lane<float>([](int lane) { return lane % group_columns; }),
                                each_lane<float>([](int lane) { return lane / group_columns; }));
    std::array<PixelGroup<Floats>, tile_groups> pixels;
    for (int g = 0; g < tile_groups; ++g)
        pixels[g].place = in_group + Vec2<Floats>(glm::vec2(group_corner(tile, g)));
    return pixels;
}

template <class Shader, class Tracer>
TWINRAY_FLATTEN void draw_tile(const FrameParams& frame, Tracer& tracer, glm::ivec2 tile,
                               ImageView target, const SampleMeans& film = {}) {
    draw_pixels<Shader>(frame, tracer, pixels_of(tile), film, [&](int g, Words drawn) {
        store_group(drawn, group_corner(tile, g), frame.size, target);
    });
}

/// Calls `draw(corner)` for each tile of a block that has pixels in the picture.
template <class Draw>
TWINRAY_SHARED void for_each_tile(glm::ivec2 block, Size size, const Draw& draw) {
    const FlushDenormals flush;
    for (int y = block.y; y < block.y + block_side && y < size.height; y += tile_side) {
        for (int x = block.x; x < block.x + block_side && x < size.width; x += tile_side)
            draw({x, y});
    }
}

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
