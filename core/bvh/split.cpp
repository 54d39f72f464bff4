#include "core/bvh/split.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace twinray::bvh {
namespace {

constexpr int spatial_bins = 12;
/// Cutting triangles is slow, so a plane is chosen from about this many of them.
constexpr std::size_t spatial_sample = 128;

/// For each slice of each axis: what lies in it, and how many references start and end there.
struct Bins {
    struct Bin {
        Box bounds;
        std::uint32_t starts;
        std::uint32_t ends;
    };
    using Row = std::array<Bin, BinGrid::max_bins>;

    // Most nodes use few slices, so only those are cleared.
    explicit Bins(int count) : used(count) {
        for (Row& row : rows) {
            for (int bin = 0; bin < used; ++bin) row[bin] = {Box::empty(), 0, 0};
        }
    }

    void merge(const Bins& other) {
        for (int axis = 0; axis < 3; ++axis) {
            for (int bin = 0; bin < used; ++bin) {
                rows[axis][bin].bounds.grow(other.rows[axis][bin].bounds);
                rows[axis][bin].starts += other.rows[axis][bin].starts;
                rows[axis][bin].ends += other.rows[axis][bin].ends;
            }
        }
    }

    std::array<Row, 3> rows;
    int used;
};

Bins bin_by_centres(References references, const BinGrid& grid) {
    const int count = grid.bins();
    const auto add_all = [&](References some) {
        Bins bins(count);
        for (std::size_t first = 0; first < some.size(); first += batch_size) {
            const References batch = batch_at(some, first, batch_size);
            std::array<std::array<std::int32_t, 4>, batch_size> indices;
            for (std::size_t i = 0; i < batch.size(); ++i)
                indices[i] = grid.bins_of(batch[i].box.centre());
            for (std::size_t i = 0; i < batch.size(); ++i) {
                const Box box = batch[i].box;
                const auto index = indices[i];
#pragma GCC unroll 3
                for (int axis = 0; axis < 3; ++axis) {
                    bins.rows[axis][index[axis]].bounds.grow(box);
                    ++bins.rows[axis][index[axis]].starts;
                }
            }
        }
        for (Bins::Row& row : bins.rows) {
            for (int bin = 0; bin < count; ++bin) row[bin].ends = row[bin].starts;
        }
        return bins;
    };
    if (references.size() <= chunk_size) return add_all(references);
    const auto merge = [](Bins a, const Bins& b) {
        a.merge(b);
        return a;
    };
    return tbb::parallel_reduce(
        tbb::blocked_range<std::size_t>(0, references.size(), chunk_size), Bins(count),
        [&](auto range, const Bins& so_far) {
            return merge(add_all(references.subspan(range.begin(), range.size())), so_far);
        },
        merge);
}

Split cheapest_split(const Bins& bins, const BinGrid& grid, std::uint32_t block) {
    const auto cost_of = [block, shift = std::countr_zero(block)](const Box& box, std::uint32_t n) {
        return box.area() * static_cast<float>((n + block - 1) >> shift);
    };
    Split best{.grid = grid};
    for (int axis = 0; axis < 3; ++axis) {
        const Bins::Row& row = bins.rows[axis];
        std::array<float, BinGrid::max_bins> right_cost;
        Box box = Box::empty();
        std::uint32_t count = 0;
        for (int bin = bins.used - 1; bin > 0; --bin) {
            box.grow(row[bin].bounds);
            count += row[bin].ends;
            right_cost[bin] = count == 0 ? best.cost : cost_of(box, count);
        }
        box = Box::empty();
        count = 0;
        for (int bin = 1; bin < bins.used; ++bin) {
            box.grow(row[bin - 1].bounds);
            count += row[bin - 1].starts;
            const float cost = cost_of(box, count) + right_cost[bin];
            if (cost < best.cost && count != 0) {
                best.cost = cost;
                best.axis = axis;
                best.bin = bin;
            }
        }
    }
    const Bins::Row& row = bins.rows[best.axis];
    for (int bin = 0; bin < bins.used; ++bin) {
        const bool right = bin >= best.bin;
        best.bounds[right].grow(row[bin].bounds);
        best.counts[right] += right ? row[bin].ends : row[bin].starts;
    }
    return best;
}

using Corners = std::array<glm::vec3, 3>;

std::pair<Box, Box> cut_within(const Corners& corners, const Box& box, int axis, float plane) {
    Box below = Box::empty();
    Box above = Box::empty();
    for (int i = 0; i < 3; ++i) {
        const glm::vec3& from = corners[i];
        const glm::vec3& to = corners[i == 2 ? 0 : i + 1];
        const float a = (&from.x)[axis] - plane;
        const float b = (&to.x)[axis] - plane;
        if (a <= 0) below.grow(to_point(from));
        if (a >= 0) above.grow(to_point(from));
        if ((a < 0) != (b < 0)) {
            const Point crossing = to_point(from) + (to_point(to) - to_point(from)) * (a / (a - b));
            below.grow(crossing);
            above.grow(crossing);
        }
    }
    // Clamping, unlike intersecting, leaves a valid box even if rounding has emptied a part.
    const auto clamped = [&](const Box& part) {
        const Point low = xsimd::min(xsimd::max(part.low, box.low), box.high);
        return Box{low, xsimd::min(xsimd::max(part.high, low), box.high)};
    };
    return {clamped(below), clamped(above)};
}

}  // namespace

BinGrid::BinGrid(const Box& box, int bins) : low_(box.low), bins_(bins) {
    constexpr float thinnest = 1e-12F;
    const Point sides = box.sides();
    scale_ = xsimd::select(sides > Point(thinnest), static_cast<float>(bins) / sides, Point(0.0F));
}

Split find_object_split(References references, const Box& centres, std::uint32_t block) {
    const auto slices = std::min<std::size_t>(4 + references.size() / 8, BinGrid::max_bins);
    const BinGrid grid(centres, static_cast<int>(slices));
    return cheapest_split(bin_by_centres(references, grid), grid, block);
}

Split find_spatial_split(const Triangles& triangles, References references, const Box& bounds,
                         std::uint32_t block) {
    const BinGrid grid(bounds, spatial_bins);
    const auto stride = static_cast<std::uint32_t>(references.size() / spatial_sample) | 1;
    Bins bins(grid.bins());
    for (std::size_t i = 0; i < references.size(); i += stride) {
        const Reference& reference = references[i];
        const auto first = grid.bins_of(reference.box.low);
        const auto last = grid.bins_of(reference.box.high);
        for (int axis = 0; axis < 3; ++axis) {
            Bins::Row& row = bins.rows[axis];
            Box rest = reference.box;
            if (first[axis] != last[axis]) {
                const Corners corners = triangles.corners_of(reference.primitive());
                for (int bin = first[axis]; bin < last[axis]; ++bin) {
                    const auto parts = cut_within(corners, rest, axis, grid.plane(axis, bin + 1));
                    row[bin].bounds.grow(parts.first);
                    rest = parts.second;
                }
            }
            row[last[axis]].bounds.grow(rest);
            row[first[axis]].starts += stride;
            row[last[axis]].ends += stride;
        }
    }
    return cheapest_split(bins, grid, block);
}

std::pair<Box, Box> cut(const Triangles& triangles, const Reference& reference, int axis,
                        float plane) {
    return cut_within(triangles.corners_of(reference.primitive()), reference.box, axis, plane);
}

}  // namespace twinray::bvh
