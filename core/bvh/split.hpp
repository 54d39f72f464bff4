#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include <glm/mat3x3.hpp>
#include "core/bvh/box.hpp"
#include "core/scene/scene.hpp"

namespace twinray::bvh {

using References = std::span<const Reference>;

/// Triangles as a subtree sees them.
struct Triangles {
    const Scene* scene;
    /// That of the subtree's axes, if it has its own.
    const glm::mat3* rotation;

    [[nodiscard]] std::array<glm::vec3, 3> corners_of(std::uint32_t face) const {
        const auto [a, b, c] = scene->corners_of(face);
        if (rotation == nullptr) return {a, b, c};
        return {*rotation * a, *rotation * b, *rotation * c};
    }
};

/// Runs of more references than this are shared between threads, in chunks of this size.
inline constexpr std::size_t chunk_size = 16384;

/// Inner loops first look at this many references, and then act on them.
inline constexpr std::size_t batch_size = 64;

/// Up to `size` references from one on.
inline References batch_at(References references, std::size_t first, std::size_t size) {
    return references.subspan(first, std::min(size, references.size() - first));
}

/// Equal slices of a box along each axis.
class BinGrid {
public:
    static constexpr int max_bins = 32;

    BinGrid() = default;
    BinGrid(const Box& box, int bins);

    [[nodiscard]] int bins() const { return bins_; }

    /// The slice that a point lies in, for each axis.
    [[nodiscard]] std::array<std::int32_t, 4> bins_of(Point point) const {
        const Point position =
            xsimd::clip((point - low_) * scale_, Point(0.0F), Point(static_cast<float>(bins_ - 1)));
        std::array<std::int32_t, 4> indices{};
        xsimd::to_int(position).store_unaligned(indices.data());
        return indices;
    }

    /// Whether `bins_of(point)[axis] >= bin`, for a slice other than the first.
    [[nodiscard]] bool reaches(Point point, int axis, int bin) const {
        return coordinates((point - low_) * scale_)[axis] >= static_cast<float>(bin);
    }

    /// Where a slice begins.
    [[nodiscard]] float plane(int axis, int bin) const {
        return coordinates(low_)[axis] + static_cast<float>(bin) / coordinates(scale_)[axis];
    }

private:
    Point low_ = 0.0F;
    Point scale_ = 0.0F;
    int bins_ = 1;
};

/// A way to divide references in two: the slices before `bin` go left.
struct Split {
    /// The sum of each side's area times its triangle blocks; infinite if there is no way.
    float cost = std::numeric_limits<float>::infinity();
    BinGrid grid = {};
    int axis = 0;
    int bin = 0;
    std::array<Box, 2> bounds = {Box::empty(), Box::empty()};
    std::array<std::size_t, 2> counts = {};

    [[nodiscard]] bool exists() const { return bin != 0; }
};

/// The cheapest way to send each reference to one side, by its centre.
Split find_object_split(References references, const Box& centres, std::uint32_t block);

/// The cheapest plane, when references that cross it are cut in two. Its figures are estimates.
Split find_spatial_split(const Triangles& triangles, References references, const Box& bounds,
                         std::uint32_t block);

/// The bounds of a reference's parts below and above a plane.
std::pair<Box, Box> cut(const Triangles& triangles, const Reference& reference, int axis,
                        float plane);

}  // namespace twinray::bvh
