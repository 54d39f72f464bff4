#include "core/import/geometry/polygon.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>

namespace twinray::importer {
namespace {

using Corners = std::span<const std::uint32_t>;

/// Newell's normal: right for concave polygons, and for those that are not quite flat.
glm::dvec3 polygon_normal(const std::vector<glm::dvec3>& positions, Corners corners) {
    const glm::dvec3 origin = positions[corners[0]];
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
        normal += glm::cross(positions[corners[i - 1]] - origin, positions[corners[i]] - origin);
    }
    return normal;
}

/// Whether some triangle of the fan around the first corner is flat or faces backward.
bool fan_folds(const std::vector<glm::dvec3>& positions, Corners corners, glm::dvec3 normal) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const std::array blade{corners[0], corners[i - 1], corners[i]};
        if (glm::dot(polygon_normal(positions, blade), normal) <= 0) return true;
    }
    return false;
}

/// Positive where a, b, c turn anticlockwise.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Ear clipping (Meisters 1975) on a ring of points that runs anticlockwise.
class EarClipper {
public:
    EarClipper(const std::vector<glm::dvec3>& positions, Corners corners, glm::dvec3 normal) {
        const glm::dvec3 extent = glm::abs(normal);
        const int axis = extent.x > std::max(extent.y, extent.z) ? 0 : extent.y > extent.z ? 1 : 2;
        const std::size_t count = corners.size();
        for (std::size_t i = 0; i < count; ++i) {
            const glm::dvec3 p = positions[corners[i]] - positions[corners[0]];
            const glm::dvec2 flat(p[(axis + 1) % 3], p[(axis + 2) % 3]);
            ring_.push_back({normal[axis] > 0 ? flat : glm::dvec2(flat.y, flat.x), corners[i],
                             (i + count - 1) % count, (i + 1) % count});
        }
        for (const Node& node : ring_) {
            if (!is_convex(node)) dents_.push_back(&node);
        }
        std::sort(dents_.begin(), dents_.end(),
                  [](const Node* a, const Node* b) { return a->point.x < b->point.x; });
    }

    void clip_all(std::uint32_t material, std::vector<Triangle>& triangles) {
        std::size_t at = 0;
        std::size_t misses = 0;
        for (std::size_t left = ring_.size(); left > 2;) {
            Node& node = ring_[at];
            // A polygon that crosses itself can run out of ears. Then any corner has to do.
            const bool stuck = misses > left;
            if (!stuck && !is_ear(node)) {
                at = node.after;
                ++misses;
                continue;
            }
            triangles.push_back(
                {{ring_[node.before].vertex, node.vertex, ring_[node.after].vertex}, material});
            ring_[node.before].after = node.after;
            ring_[node.after].before = node.before;
            node.clipped = true;
            --left;
            if (!stuck) misses = 0;
            at = ring_[node.after].after;  // Skipping one avoids fans of slivers.
        }
    }

private:
    struct Node {
        glm::dvec2 point;
        std::uint32_t vertex;
        std::size_t before;
        std::size_t after;
        bool clipped = false;
    };

    [[nodiscard]] bool is_convex(const Node& node) const {
        return turn(ring_[node.before].point, node.point, ring_[node.after].point) > 0;
    }

    [[nodiscard]] bool is_ear(const Node& node) const {
        if (!is_convex(node)) return false;
        const glm::dvec2 a = ring_[node.before].point;
        const glm::dvec2 b = node.point;
        const glm::dvec2 c = ring_[node.after].point;
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        auto dent = std::partition_point(dents_.begin(), dents_.end(),
                                         [x = left](const Node* n) { return n->point.x < x; });
        for (; dent != dents_.end() && (*dent)->point.x <= right; ++dent) {
            const glm::dvec2 p = (*dent)->point;
            // A bridge to a hole visits its two ends twice.
            if ((*dent)->clipped || p == a || p == b || p == c) continue;
            if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
        }
        return true;
    }

    std::vector<Node> ring_;
    /// The corners that are not convex, from left to right. Only they can spoil an ear.
    std::vector<const Node*> dents_;
};

}  // namespace

void add_polygon(Geometry& geometry, Corners corners, std::uint32_t material) {
    const auto& positions = geometry.positions;
    for (const std::uint32_t corner : corners) check_index(corner, positions.size());
    if (corners.size() > 3) {
        const glm::dvec3 normal = polygon_normal(positions, corners);
        if (std::isnormal(glm::length(normal)) && fan_folds(positions, corners, normal)) {
            EarClipper(positions, corners, normal).clip_all(material, geometry.triangles);
            return;
        }
    }
    for (std::size_t i = 2; i < corners.size(); ++i) {
        geometry.triangles.push_back({{corners[0], corners[i - 1], corners[i]}, material});
    }
}

void add_strip(Geometry& geometry, Corners corners, std::uint32_t material) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const std::array c{corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]};
        if (c[0] != c[1] && c[1] != c[2] && c[2] != c[0]) add_polygon(geometry, c, material);
    }
}

}  // namespace twinray::importer
