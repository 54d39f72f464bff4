#include "core/mlaa/blend.hpp"
#include "cpu/kernels.hpp"
#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
namespace {

/// Pixels of a row from `x` on. The last one repeats past the row's end, where it makes no edge.
Words load_pixels(const Pixel* row, int x, int row_length) {
    if (x + width <= row_length) return Words::load_unaligned(row + x);
    return each_lane<Pixel>(
        [&](int lane) { return row[x + lane < row_length ? x + lane : row_length - 1]; });
}

}  // namespace

template <>
TWINRAY_FLATTEN void Kernels<width>::find_edges(ImageView picture, Size size, glm::ivec2 corner,
                                                const mlaa::Edges& edges) {
    constexpr int groups = mlaa::word_bits / width;
    std::array<Words, groups> columns{};
    const int word = corner.x / mlaa::word_bits;
    const std::uint32_t inside =
        ~0U >> (corner.x + block_side > size.width ? corner.x + block_side - size.width : 0);
    for (int y = corner.y; y < corner.y + block_side && y < size.height; ++y) {
        const Pixel* row = picture.row(y);
        const Pixel* next_row = picture.row(y + 1 < size.height ? y + 1 : y);
        const Words row_bit(1U << (y - corner.y));
        std::uint32_t below = 0;
        std::uint32_t right = 0;
#pragma GCC unroll 8
        for (int g = 0; g < groups; ++g) {
            const int x = corner.x + g * width;
            const Words here = load_pixels(row, x, size.width);
            const Flags beside = mlaa::differ<Floats>(here, load_pixels(row, x + 1, size.width));
            const Flags under = mlaa::differ<Floats>(here, load_pixels(next_row, x, size.width));
            below |= bits_of(under) << (g * width);
            right |= bits_of(beside) << (g * width);
            columns[g] |= select_int<Floats>(beside, row_bit, 0U);
        }
        edges.below.word(y, word) = below & inside;
        edges.right_in_rows.word(y, word) = right;
    }
    for (int g = 0; g < groups; ++g) {
        columns[g].store_unaligned(
            &edges.right.word(corner.x + g * width, corner.y / mlaa::word_bits));
    }
}

template <>
TWINRAY_FLATTEN Change* Kernels<width>::blend_rows(const mlaa::Edges& edges, ImageView picture,
                                                   int first, int end, Change* changes) {
    for (int y = first; y < end; ++y) {
        for (int word = 0; word < edges.below.words_per_line(); ++word) {
            for_each_bit(edges.touched(y, word), [&](int bit) {
                const int x = word * mlaa::word_bits + bit;
                const Pixel pixel = mlaa::blend_pixel(edges, picture, x, y);
                *changes = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), pixel};
                changes += pixel != picture.row(y)[x] ? 1 : 0;
            });
        }
    }
    return changes;
}

}  // namespace twinray::cpu
