#pragma once

#include "core/bvh/triangle_test.hpp"
#include "cpu/kernels/simd.hpp"
#include "cpu/wide_bvh.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// The rays that walk the BVH together: one for each pixel of a tile.
inline constexpr int tile_rays = 64;
inline constexpr int tile_groups = tile_rays / width;

/// Bit i stands for ray i of a tile.
using RaySet = std::uint64_t;

using Node = WideNode<width>;
using Leaf = WideLeaf<width>;
using TileRays = std::array<Ray<Floats>, tile_groups>;
using TileHits = std::array<Hit<Floats>, tile_groups>;

/// Calls `visit(index)` for each set bit, lowest first.
template <class Bits, class Visit>
TWINRAY_SHARED void for_each_bit(Bits bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(__builtin_ctzll(bits)));
}

/// The rays for which `test(group)` is true.
template <class Test>
TWINRAY_SHARED RaySet rays_where(const Test& test) {
    RaySet rays = 0;
#pragma GCC unroll 8
    for (int g = 0; g < tile_groups; ++g) rays |= RaySet{bits_of(test(g))} << (g * width);
    return rays;
}

/// What the integrator asks of any tracer of tiles, besides tracing.
struct TileLanes {
    using Float = Floats;
    static constexpr int groups = tile_groups;

    TWINRAY_SHARED static bool is_suspended() { return false; }

    TWINRAY_SHARED static bool any_live(const TileRays& rays) {
        Flags live = rays[0].live;
        for (int g = 1; g < groups; ++g) live = live || rays[g].live;
        return any(live);
    }
};

/// The greatest `value(group)` that any of some rays has.
template <class Value>
TWINRAY_SHARED float greatest_of(RaySet rays, const Value& value) {
    Floats most(-unlimited_distance);
    for (int g = 0; g < tile_groups; ++g)
        most =
            select(flags_of(static_cast<unsigned>(rays >> (g * width))), max(most, value(g)), most);
    return greatest(most);
}

TWINRAY_SHARED unsigned lanes_in_group(RaySet rays, int group) {
    return (rays >> (group * width)) & ((1U << width) - 1);
}

/// Bit g is set if group g has one of the rays.
TWINRAY_SHARED unsigned groups_with(RaySet rays) {
    unsigned groups = 0;
#if defined(__AVX512F__)
    groups = _mm_test_epi16_mask(_mm_cvtsi64_si128(rays), _mm_set1_epi8(-1));
#elif defined(__AVX2__)
    groups =
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_cvtsi64_si128(rays), _mm_setzero_si128())) ^ 0xFFFF;
#else
    for (int g = 0; g < tile_groups; ++g) groups |= unsigned{lanes_in_group(rays, g) != 0} << g;
#endif
    return groups;
}

// A test fills its lanes either with one ray against many boxes or triangles, or with a group of
// rays against one. These say which to read.
struct OneRay {
    std::size_t index;
};
struct RayGroup {
    int index;
};

/// One value for each ray of a tile.
template <class T>
struct alignas(64) Column {
    std::array<T, tile_rays> values;

    TWINRAY_SHARED xsimd::batch<T> operator[](OneRay ray) const { return values[ray.index]; }
    TWINRAY_SHARED xsimd::batch<T> operator[](RayGroup group) const {
        return xsimd::batch<T>::load_aligned(&values[group.index * width]);
    }
    TWINRAY_SHARED void set(RayGroup group, xsimd::batch<T> lanes) {
        lanes.store_aligned(&values[group.index * width]);
    }
};

struct Boxes {
    Vec3<Floats> centre;
    Vec3<Floats> half_extent;

    TWINRAY_SHARED static Boxes children_of(const Node& node) {
        return {{load(node.centre[0]), load(node.centre[1]), load(node.centre[2])},
                {load(node.half_extent[0]), load(node.half_extent[1]), load(node.half_extent[2])}};
    }
    TWINRAY_SHARED static Boxes child_of(const Node& node, int i) {
        return {{node.centre[0][i], node.centre[1][i], node.centre[2][i]},
                {node.half_extent[0][i], node.half_extent[1][i], node.half_extent[2][i]}};
    }
};

/// The stretch of a ray inside a box.
struct Span {
    Floats enter;
    Floats leave;

    [[nodiscard]] TWINRAY_SHARED Flags exists() const { return enter <= leave; }
};

TWINRAY_SHARED Span span_in(const Boxes& boxes, const Slabs<Floats>& ray, Floats t_max) {
    const auto [enter, leave] = ray.through(boxes.centre, boxes.half_extent);
    // SSE2 returns the second operand if either is NaN, so in this order a NaN ray enters nothing.
    return {farther(farther(enter.x, enter.y), farther(Floats(0.0F), enter.z)),
            nearer(nearer(leave.x, leave.y), nearer(leave.z, t_max))};
}

/// A tile's rays in the forms that box and triangle tests read, and the best hit of each so far.
struct RayTile {
    const TileRays* source;
    std::array<Column<float>, 3> per_unit, abs_per_unit, at_zero;
    /// The axes that each ray's triangle test calls x, y and z, as `Leaf::rows_at` takes them.
    std::array<Column<std::uint32_t>, 3> axis_offsets;
    Column<float> slope_x, slope_y, shift_x, shift_y, origin_z, distance_per_z;

    Column<float> t_max, u, v;
    /// The best hit's rank, as `TriangleTag` has it.
    Column<std::uint32_t> rank;
    /// Set only where hits are filtered.
    Column<std::uint32_t> passed_rank;
    Column<float> passed_until;
    /// For `Query::cost`.
    Column<float> tests;
    RaySet found;

    template <class Which>
    [[nodiscard]] TWINRAY_SHARED Slabs<Floats> slabs(Which rays) const {
        const auto read = [&](const std::array<Column<float>, 3>& columns) {
            return Vec3<Floats>(columns[0][rays], columns[1][rays], columns[2][rays]);
        };
        return {read(per_unit), read(abs_per_unit), read(at_zero)};
    }

    template <class Which>
    [[nodiscard]] TWINRAY_SHARED Span span(Which rays, const Boxes& boxes) const {
        return span_in(boxes, slabs(rays), t_max[rays]);
    }

    /// Every lane holds the same box.
    [[nodiscard]] TWINRAY_SHARED RaySet entering(const Boxes& box) const {
        return rays_where([&](int g) { return span(RayGroup{g}, box).exists(); });
    }

    template <class Which>
    [[nodiscard]] TWINRAY_SHARED ShearedRay<Floats> sheared(Which rays) const {
        return {{slope_x[rays], slope_y[rays]},
                {shift_x[rays], shift_y[rays]},
                origin_z[rays],
                distance_per_z[rays]};
    }

    TWINRAY_SHARED void prepare_triangle_tests(RayGroup group, const Ray<Floats>& ray,
                                               Flags along_x, Flags along_y) {
        const auto line = shear(rename_axes(ray.origin, along_x, along_y),
                                rename_axes(ray.direction, along_x, along_y));
        const auto offset = [](unsigned axis) {
            return bit_cast<Floats>(Words(axis * Leaf::axis_bytes));
        };
        const auto offsets =
            rename_axes<Floats>({offset(0), offset(1), offset(2)}, along_x, along_y);
        for (int i = 0; i < 3; ++i)
            axis_offsets[i].set(group, bit_cast<Words>(coordinate(offsets, i)));
        slope_x.set(group, line.slope.x);
        slope_y.set(group, line.slope.y);
        shift_x.set(group, line.shift.x);
        shift_y.set(group, line.shift.y);
        origin_z.set(group, line.origin_z);
        distance_per_z.set(group, line.distance_per_z);
    }

    TWINRAY_SHARED void set_slabs(RayGroup group, const Slabs<Floats>& slabs) {
        const auto write = [&](std::array<Column<float>, 3>& columns, const Vec3<Floats>& values) {
            columns[0].set(group, values.x);
            columns[1].set(group, values.y);
            columns[2].set(group, values.z);
        };
        write(per_unit, slabs.per_unit);
        write(abs_per_unit, slabs.abs_per_unit);
        write(at_zero, slabs.at_zero);
    }

    TWINRAY_SHARED void prepare_box_tests(RayGroup group, const Ray<Floats>& ray) {
        set_slabs(group, Slabs<Floats>::of(ray.origin, ray.direction));
        t_max.set(group, ray.t_max);
        u.set(group, 0.0F);
        v.set(group, 0.0F);
        rank.set(group, 0U);
    }

    /// For rays that need not share a heading.
    TWINRAY_SHARED void prepare_lone_tests(RayGroup group, const Ray<Floats>& ray) {
        const auto [along_x, along_y] = fastest_axis(ray.direction);
        prepare_triangle_tests(group, ray, along_x, along_y);
        prepare_box_tests(group, ray);
    }
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
