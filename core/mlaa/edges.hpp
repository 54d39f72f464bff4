#pragma once

// Step 1 of morphological anti-aliasing (Reshetov 2009): which neighbouring pixels differ.

#include <algorithm>

#include "core/frame/image.hpp"
#include "core/lanes/lanes.hpp"

namespace twinray::mlaa {

/// Edges are kept one bit each, in words of this many, and found in squares of this side.
inline constexpr int word_bits = 32;

TWINRAY_SHARED int word_of(int position) {
    return static_cast<int>(static_cast<unsigned>(position) / word_bits);
}

TWINRAY_SHARED int bit_of(int position) {
    return position & (word_bits - 1);
}

/// Whether some channel differs by more than about a tenth of the range.
template <class F>
TWINRAY_SHARED Mask<F> differ(const Int<F>& a, const Int<F>& b) {
    return Lanes<F>::any_byte_further_than(a, b, 23);
}

/// Parallel lines of bits. A line's words are `lines` apart, so that neighbouring lines lie
/// together.
struct BitLines {
    std::uint32_t* words;
    int lines;
    int length;

    [[nodiscard]] constexpr int words_per_line() const {
        return pieces_to_cover(length, word_bits);
    }

    [[nodiscard]] TWINRAY_SHARED std::uint32_t& word(int line, int index) const {
        return words[index * lines + line];
    }
    /// Zero outside the picture.
    [[nodiscard]] TWINRAY_SHARED std::uint32_t read(int line, int index) const {
        const bool inside = line >= 0 && index >= 0 && index * word_bits < length;
        return inside ? word(line, index) : 0;
    }
    [[nodiscard]] TWINRAY_SHARED bool has(int line, int position) const {
        return position >= 0 && (read(line, word_of(position)) >> bit_of(position) & 1) != 0;
    }
    /// Whether a bit is set and those beside it are not.
    [[nodiscard]] TWINRAY_SHARED bool has_alone(int line, int position) const {
        const int bit = bit_of(position);
        if (bit == 0 || bit == word_bits - 1) {
            return has(line, position) && !has(line, position - 1) && !has(line, position + 1);
        }
        return (read(line, word_of(position)) >> (bit - 1) & 0b111U) == 0b010U;
    }
};

/// Every edge of a picture. Each kind runs along its own lines, so that a separation line is a run
/// of set bits.
struct Edges {
    /// Line y, bit x: pixel (x, y) differs from the one below it.
    BitLines below;
    /// Line x, bit y: pixel (x, y) differs from the one to its right.
    BitLines right;
    /// The same as `right`, but in rows as `below` is. Only `touched` and `blend_pixel` read it.
    BitLines right_in_rows;

    /// The words that a picture's edges take.
    static constexpr std::size_t words_for(Size size) { return 3 * plane_words(size); }

    Edges(Size size, std::uint32_t* storage)
        : below{storage, padded(size.height), size.width},
          right{storage + plane_words(size), padded(size.width), size.height},
          right_in_rows{storage + 2 * plane_words(size), padded(size.height), size.width} {}

    /// The pixels of one word of a row that have an edge on any side.
    [[nodiscard]] TWINRAY_SHARED std::uint32_t touched(int y, int index) const {
        const std::uint32_t sides = right_in_rows.word(y, index);
        return below.word(y, index) | below.read(y - 1, index) | sides | sides << 1 |
               right_in_rows.read(y, index - 1) >> (word_bits - 1);
    }

    /// Notes that the square at a corner has no edges.
    void clear_square(int x, int y) const {
        std::fill_n(&below.word(y, x / word_bits), word_bits, 0);
        std::fill_n(&right.word(x, y / word_bits), word_bits, 0);
    }

private:
    static constexpr int padded(int side) { return pieces_to_cover(side, word_bits) * word_bits; }
    static constexpr std::size_t plane_words(Size size) {
        return Size{padded(size.width), padded(size.height)}.area() / word_bits;
    }
};

}  // namespace twinray::mlaa
