#pragma once

// Steps 2 to 4 of morphological anti-aliasing: follow a separation line to its ends, tell its shape
// from the edges that cross there, and blend by the area that the true edge covers.

#include "core/lanes/colour.hpp"
#include "core/mlaa/edges.hpp"

namespace twinray::mlaa {

/// Lines are followed this far each way from a pixel.
inline constexpr int max_search = word_bits - 1;

TWINRAY_SHARED int trailing_ones(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __clz(static_cast<int>(__brev(~bits)));
#else
    return std::countr_one(bits);
#endif
}

TWINRAY_SHARED int leading_ones(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __clz(static_cast<int>(~bits));
#else
    return std::countl_one(bits);
#endif
}

/// The area that an L shape covers of a pixel `distance` whole pixels from the L's corner. The true
/// edge runs from the middle of the short arm to `span` along the long one.
TWINRAY_SHARED float covered_area(int distance, float span) {
    const float near = span - static_cast<float>(distance);
    const float far = near - 1;
    return (square(near > 0 ? near : 0) - square(far > 0 ? far : 0)) * 0.25F / span;
}

/// How much of a pixel belongs to its neighbour over a separation line, which goes on for `before`
/// and `after` more pixels, at most `max_search`. The two functions say whether each end is an L on
/// the pixel's side. Z and U shapes are two Ls that meet in the middle, so only the nearer counts.
template <class Start, class End>
TWINRAY_SHARED float share_on_line(int before, int after, const Start& starts_in_l,
                                   const End& ends_in_l) {
    const int nearer = before < after ? before : after;
    if (nearer == max_search) return 0;
    const int ls =
        (before == nearer && starts_in_l() ? 1 : 0) + (after == nearer && ends_in_l() ? 1 : 0);
    // Both arms of a single step find the same area.
    const float weight = static_cast<float>(ls) * (before + after == 0 ? 0.5F : 1.0F);
    return weight * covered_area(nearer, 0.5F * static_cast<float>(before + after + 1));
}

/// How much of the pixel at `position` in pixel line `own` belongs to its neighbour in the pixel
/// line `other`. `along` holds the edges between such lines, and `across` those that cross them.
TWINRAY_SHARED float neighbour_share(const BitLines& along, const BitLines& across, int own,
                                     int other, int position) {
    const int line = own < other ? own : other;
    const int word = word_of(position);
    const int bit = bit_of(position);
    const std::uint64_t here = along.word(line, word);
    const std::uint64_t onward = std::uint64_t{along.read(line, word + 1)} << word_bits | here;
    const std::uint64_t backward = here << word_bits | along.read(line, word - 1);
    const int after = trailing_ones(static_cast<std::uint32_t>(onward >> bit)) - 1;
    const int before = leading_ones(static_cast<std::uint32_t>(backward >> (bit + 1))) - 1;

    // An end is an L on this side if a one-pixel edge crosses there. A longer one is a true corner,
    // or the long arm of an L that runs the other way.
    return share_on_line(
        before, after, [&] { return across.has_alone(position - before - 1, own); },
        [&] { return across.has_alone(position + after, own); });
}

/// What a pixel takes from its neighbours. Levels are squared, which is close to linear light, and
/// weighted by alpha.
template <class F>
class Mixture {
public:
    TWINRAY_SHARED void add(const Int<F>& neighbour, const F& share) {
        sum_ += linear(neighbour) * share;
        shares_ += share;
    }

    /// The pixel's new colour.
    [[nodiscard]] TWINRAY_SHARED Int<F> over(const Int<F>& own) const {
        // Where thin lines cross, the neighbours can claim more than the whole pixel.
        const Vec4<F> sum = sum_ + linear(own) * max(1.0F - shares_, F(0.0F));
        const Vec3<F> light = Vec3<F>(sum) * (1.0F / (sum.w + 1e-6F));
        const F alpha = sum.w / max(shares_, F(1.0F));
        const Int<F> mixed =
            pack_levels<F>({sqrt(light.x), sqrt(light.y), sqrt(light.z), alpha}, F(0.5F));
        return select_int<F>(shares_ > F(0.0F), mixed, own);
    }

private:
    TWINRAY_SHARED static Vec4<F> linear(const Int<F>& pixel) {
        const Vec4<F> levels = unpack_levels<F>(pixel);
        return {Vec3<F>(levels) * Vec3<F>(levels) * levels.w, levels.w};
    }

    Vec4<F> sum_ = Vec4<F>(F(0.0F));
    F shares_ = F(0.0F);
};

/// The anti-aliased colour of one pixel, for a thread that has no others.
TWINRAY_SHARED Pixel blend_pixel(const Edges& edges, ImageView source, int x, int y) {
    Mixture<float> mixture;
    const auto take = [&](float share, int column, int row) {
        if (share != 0) mixture.add(source.row(row)[column], share);
    };
    const auto look = [&](int step) {
        const int back = step < 0 ? 1 : 0;
        if (edges.below.has(y - back, x)) {
            take(neighbour_share(edges.below, edges.right, y, y + step, x), x, y + step);
        }
        if (edges.right_in_rows.has(y, x - back)) {
            take(neighbour_share(edges.right, edges.below, x, x + step, y), x + step, y);
        }
    };
    look(-1);
    look(1);
    return mixture.over(source.row(y)[x]);
}

}  // namespace twinray::mlaa
