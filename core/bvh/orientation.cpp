#include "core/bvh/orientation.hpp"

#include <tbb/parallel_for.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/bvh/tolerances.hpp"

namespace twinray::bvh {
namespace {

/// The part of a triangle that is inside a box.
struct Polygon {
    /// Rounding can add corners to the nine that six planes allow, but each plane adds at most
    /// half.
    std::array<glm::vec3, 32> corners;
    int count = 0;

    /// Keeps what is below a plane, or above it if `sign` is -1 (Sutherland and Hodgman 1974).
    void clip(int axis, float plane, float sign) {
        const auto height = [&](const glm::vec3& p) { return ((&p.x)[axis] - plane) * sign; };
        if (std::none_of(corners.begin(), corners.begin() + count,
                         [&](auto& p) { return height(p) > 0; }))
            return;
        const Polygon whole = *this;
        count = 0;
        for (int i = 0; i < whole.count; ++i) {
            const glm::vec3& from = whole.corners[i];
            const glm::vec3& to = whole.corners[i + 1 == whole.count ? 0 : i + 1];
            const float a = height(from);
            const float b = height(to);
            if (a <= 0) corners[count++] = from;
            if ((a <= 0) != (b <= 0)) corners[count++] = from + (to - from) * (a / (a - b));
        }
    }

    [[nodiscard]] Box bounds(const glm::mat3& turn) const {
        Box box = Box::empty();
        for (int i = 0; i < count; ++i) box.grow(to_point(turn * corners[i]));
        // Rays are turned too, which adds to their rounding errors.
        const float padding = box_padding * coarseness(corners[0]);
        return {box.low - padding, box.high + padding};
    }
};

Polygon polygon_of(const Triangles& triangles, const Reference& reference) {
    const auto corners = triangles.corners_of(reference.primitive());
    const PaddedBox box =
        PaddedBox::around(to_vector(reference.box.low), to_vector(reference.box.high));
    Polygon polygon;
    polygon.count = 3;
    std::ranges::copy(corners, polygon.corners.begin());
    for (int axis = 0; axis < 3; ++axis) {
        polygon.clip(axis, box.centre[axis] + box.half_extent[axis], 1);
        polygon.clip(axis, box.centre[axis] - box.half_extent[axis], -1);
    }
    // A cut can leave a reference that holds nothing of its triangle.
    if (polygon.count == 0) polygon.corners[polygon.count++] = box.centre;
    return polygon;
}

/// The rotation that lays a triangle flat, with its longest edge along x.
std::optional<glm::mat3> frame_of(const std::array<glm::vec3, 3>& corners) {
    std::array<glm::dvec3, 3> edges;
    for (int i = 0; i < 3; ++i)
        edges[i] = glm::dvec3(corners[(i + 1) % 3]) - glm::dvec3(corners[i]);
    const glm::dvec3 normal = glm::cross(edges[0], edges[1]);
    const glm::dvec3 along =
        *std::ranges::max_element(edges, {}, [](auto& e) { return glm::dot(e, e); });
    const glm::dvec3 across = glm::cross(normal, along);
    if (!std::isnormal(glm::length(across))) return std::nullopt;
    const glm::dvec3 x = glm::normalize(along);
    const glm::dvec3 y = glm::normalize(across);
    return glm::transpose(glm::dmat3(x, y, glm::cross(x, y)));
}

/// From the frame that references are in to another.
glm::mat3 turn_to(const Triangles& triangles, const glm::mat3& rotation) {
    return triangles.rotation != nullptr ? rotation * glm::transpose(*triangles.rotation)
                                         : rotation;
}

}  // namespace

float total_area(References references) {
    double area = 0;
    for (const Reference& reference : references) area += reference.box.area();
    return static_cast<float>(area);
}

Orientation find_orientation(const Triangles& triangles, References references, float area) {
    constexpr int samples = 16;
    constexpr int samples_per_candidate = 3;
    // Large boxes matter most, so references are drawn in proportion to their area.
    std::array<const Reference*, samples> drawn{};
    std::array<Polygon, samples> polygons;
    int count = 0;
    double passed = 0;
    for (const Reference& reference : references) {
        for (passed += reference.box.area();
             count < samples && passed * samples > (count + 0.5) * area; ++count) {
            drawn[count] = &reference;
            polygons[count] = polygon_of(triangles, reference);
        }
    }

    Orientation best{glm::mat3(1), 1, 1};
    for (int candidate = 0; candidate < count; candidate += samples_per_candidate) {
        const auto rotation = frame_of(triangles.scene->corners_of(drawn[candidate]->primitive()));
        if (!rotation) continue;
        const glm::mat3 turn = turn_to(triangles, *rotation);
        Orientation tried{*rotation, 0, 0};
        for (int i = 0; i < count; ++i) {
            const float share = polygons[i].bounds(turn).area() / drawn[i]->box.area();
            tried.left_of_all += share / static_cast<float>(count);
            tried.left_of_best += std::min(share, 1.0F) / static_cast<float>(count);
        }
        if (tried.left_of_best < best.left_of_best) best = tried;
    }
    return best;
}

void reorient(const Triangles& triangles, References references, const glm::mat3& rotation,
              Reference* out) {
    const glm::mat3 turn = turn_to(triangles, rotation);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, references.size(), 1024), [&](auto range) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
            out[i] = Reference::make(polygon_of(triangles, references[i]).bounds(turn),
                                     references[i].primitive());
        }
    });
}

}  // namespace twinray::bvh
