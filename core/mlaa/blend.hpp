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
    // Z and U shapes are two Ls that meet in the middle. Only the nearer end covers this pixel.
    const float half = 0.5F * static_cast<float>(before + after + 1);
    float area = 0;
    if (before <= after && before < max_search && across.has_alone(position - before - 1, own)) {
        area += covered_area(before, half);
    }
    if (after <= before && after < max_search && across.has_alone(position + after, own)) {
        area += covered_area(after, half);
    }
    // Both arms of a single step find the same area.
    return before + after == 0 ? area / 2 : area;
}

/// The anti-aliased colour of a pixel. Levels are squared, which is close to linear light, and
/// weighted by alpha.
TWINRAY_SHARED Pixel blend_pixel(const Edges& edges, ImageView source, int x, int y) {
    const auto linear = [&](int column, int row) {
        const glm::vec4 levels = unpack_levels<float>(source.row(row)[column]);
        return glm::vec4(square(glm::vec3(levels)), 1) * levels.w;
    };
    glm::vec4 sum(0);
    float shares = 0;
    const auto take = [&](float share, int column, int row) {
        if (share == 0) return;
        sum += linear(column, row) * share;
        shares += share;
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
    if (shares == 0) return source.row(y)[x];
    // Where thin lines cross, the neighbours can claim more than the whole pixel.
    sum = shares > 1 ? sum / shares : sum + linear(x, y) * (1 - shares);
    const glm::vec3 light = glm::vec3(sum) * (1 / (sum.w + 1e-6F));
    return pack_levels<float>({sqrt(light.x), sqrt(light.y), sqrt(light.z), sum.w}, 0.5F);
}

}  // namespace twinray::mlaa
