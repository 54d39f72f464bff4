#include <algorithm>
#include <bit>

#include "core/mlaa/blend.hpp"
#include "cpu/kernels.hpp"
#include "cpu/kernels/ray_tile.hpp"

namespace twinray::cpu {
namespace {

/// Pixels of a row from `x` on. The outermost ones repeat past its ends, where they make no edge.
Words load_pixels(const Pixel* row, int x, int row_length) {
    if (x >= 0 && x + width <= row_length) return Words::load_unaligned(row + x);
    return each_lane<Pixel>([&](int lane) { return row[std::clamp(x + lane, 0, row_length - 1)]; });
}

enum Neighbour { above, left, below, right, neighbour_count };

/// What each pixel of a block takes from each neighbour.
class Shares {
public:
    void set(Neighbour neighbour, glm::ivec2 pixel, float share) {
        if (touched_rows == 0) values_ = {};
        values_[pixel.y][neighbour][pixel.x] = share;
        touched_rows |= 1U << pixel.y;
    }

    [[nodiscard]] Floats of(Neighbour neighbour, glm::ivec2 first) const {
        return Floats::load_aligned(&values_[first.y][neighbour][first.x]);
    }

    std::uint32_t touched_rows = 0;

private:
    using Row = std::array<std::array<float, block_side>, neighbour_count>;
    alignas(64) std::array<Row, block_side> values_;
};

/// Follows each separation line of one direction that touches a block, once. `corner` is the
/// block's position along the lines, and its first line. Calls `put(side, place, share)` with a
/// place in the block given likewise; `side` is 0 for the line before the edge and 1 for the one
/// after.
template <class Put>
void follow_lines(const mlaa::BitLines& along, const mlaa::BitLines& across, glm::ivec2 corner,
                  const Put& put) {
    const int word = mlaa::word_of(corner.x);
    const int end_line = std::min(corner.y + block_side, across.length);
    for (int line = std::max(corner.y - 1, 0); line < end_line; ++line) {
        for (std::uint32_t bits = along.word(line, word); bits != 0;) {
            const int first = std::countr_zero(bits);
            const int last = first + mlaa::trailing_ones(bits >> first) - 1;
            bits &= ~1U << last;
            const int start = first > 0 ? first : -mlaa::leading_ones(along.read(line, word - 1));
            const int end = last < block_side - 1
                                ? last
                                : last + mlaa::trailing_ones(along.read(line, word + 1));
            for (int own = std::max(line, corner.y); own < std::min(line + 2, end_line); ++own) {
                const bool starts_in_l = across.has_alone(corner.x + start - 1, own);
                const bool ends_in_l = across.has_alone(corner.x + end, own);
                if (!starts_in_l && !ends_in_l) continue;
                for (int i = first; i <= last; ++i) {
                    put(own - line, glm::ivec2(i, own - corner.y),
                        mlaa::share_on_line(
                            std::min(i - start, int{mlaa::max_search}),
                            std::min(end - i, int{mlaa::max_search}), [&] { return starts_in_l; },
                            [&] { return ends_in_l; }));
                }
            }
        }
    }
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
        std::uint32_t row_bits = 0;
#pragma GCC unroll 8
        for (int g = 0; g < groups; ++g) {
            const int x = corner.x + g * width;
            const Words here = load_pixels(row, x, size.width);
            const Flags beside = mlaa::differ<Floats>(here, load_pixels(row, x + 1, size.width));
            const Flags under = mlaa::differ<Floats>(here, load_pixels(next_row, x, size.width));
            row_bits |= bits_of(under) << (g * width);
            columns[g] |= select_int<Floats>(beside, row_bit, 0U);
        }
        edges.below.word(y, word) = row_bits & inside;
    }
    for (int g = 0; g < groups; ++g) {
        columns[g].store_unaligned(
            &edges.right.word(corner.x + g * width, corner.y / mlaa::word_bits));
    }
}

template <>
TWINRAY_FLATTEN Change* Kernels<width>::blend_block(const mlaa::Edges& edges, ImageView picture,
                                                    Size size, glm::ivec2 corner, Change* changes) {
    Shares shares;
    follow_lines(edges.below, edges.right, corner, [&](int side, glm::ivec2 place, float share) {
        shares.set(side == 0 ? below : above, place, share);
    });
    follow_lines(edges.right, edges.below, {corner.y, corner.x},
                 [&](int side, glm::ivec2 place, float share) {
                     shares.set(side == 0 ? right : left, {place.y, place.x}, share);
                 });

    for_each_bit(shares.touched_rows, [&](int row) {
        for (int column = 0; column < block_side; column += width) {
            const auto share = [&](Neighbour which) { return shares.of(which, {column, row}); };
            if (!any(share(above) + share(left) + share(below) + share(right) > Floats(0.0F)))
                continue;
            const int x = corner.x + column;
            const int y = corner.y + row;
            const auto pixels = [&](int step_x, int step_y) {
                return load_pixels(picture.row(std::clamp(y + step_y, 0, size.height - 1)),
                                   x + step_x, size.width);
            };
            mlaa::Mixture<Floats> mixture;
            mixture.add(pixels(0, -1), share(above));
            mixture.add(pixels(-1, 0), share(left));
            mixture.add(pixels(0, 1), share(below));
            mixture.add(pixels(1, 0), share(right));
            const Words own = pixels(0, 0);
            const Words mixed = mixture.over(own);
            const auto colours = lanes_of(mixed);
            for_each_bit(bits_of(!bit_cast<Flags>(mixed == own)), [&](int lane) {
                *changes++ = {static_cast<std::uint16_t>(x + lane), static_cast<std::uint16_t>(y),
                              colours[lane]};
            });
        }
    });
    return changes;
}

}  // namespace twinray::cpu
