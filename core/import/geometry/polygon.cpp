#include "core/import/geometry/polygon.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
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

/// A triangle that runs anticlockwise.
using Ear = std::array<glm::dvec2, 3>;

struct Box {
    glm::dvec2 low{HUGE_VAL};
    glm::dvec2 high{-HUGE_VAL};
};

/// By separating axes. Touching counts.
bool overlaps(const Ear& ear, const Box& box) {
    const auto reaches_left_of = [&](glm::dvec2 a, glm::dvec2 b) {
        return turn(a, b,
                    {b.y > a.y ? box.low.x : box.high.x, b.x > a.x ? box.high.y : box.low.y}) >= 0;
    };
    const auto [a, b, c] = ear;
    return glm::all(glm::lessThanEqual(box.low, glm::max(a, glm::max(b, c)))) &&
           glm::all(glm::greaterThanEqual(box.high, glm::min(a, glm::min(b, c)))) &&
           reaches_left_of(a, b) && reaches_left_of(b, c) && reaches_left_of(c, a);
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
            if (is_convex(node)) continue;
            dents_.push_back(&node);
            dent_box_ = {glm::min(dent_box_.low, node.point), glm::max(dent_box_.high, node.point)};
        }
        sort_dents(dents_, 0);
    }

    void clip_all(std::uint32_t material, std::vector<Triangle>& triangles) {
        const std::size_t wanted = triangles.size() + ring_.size() - 2;
        // Clipping changes only the two neighbours, so only they are looked at again. That way can
        // run out where a polygon touches or crosses itself, and in the end any corner has to do.
        for (const bool any_will_do : {false, false, true}) {
            std::deque<std::size_t> queue;
            const auto look_at = [&](std::size_t i) {
                ++ring_[i].times_queued;
                queue.push_back(i);
            };
            for (std::size_t i = 0; i < ring_.size(); ++i) look_at(i);
            for (; !queue.empty() && triangles.size() < wanted; queue.pop_front()) {
                Node& node = ring_[queue.front()];
                // Waiting for a corner's last turn in the queue avoids fans of slivers.
                if (--node.times_queued > 0 || node.clipped || !(any_will_do || is_ear(node)))
                    continue;
                triangles.push_back(
                    {{ring_[node.before].vertex, node.vertex, ring_[node.after].vertex}, material});
                node.clipped = true;
                ring_[node.before].after = node.after;
                ring_[node.after].before = node.before;
                look_at(node.before);
                look_at(node.after);
            }
            if (triangles.size() == wanted) return;
        }
    }

private:
    struct Node {
        glm::dvec2 point;
        std::uint32_t vertex;
        std::size_t before;
        std::size_t after;
        bool clipped = false;
        int times_queued = 0;
    };
    using Dents = std::span<const Node*>;

    [[nodiscard]] bool is_convex(const Node& node) const {
        return turn(ring_[node.before].point, node.point, ring_[node.after].point) > 0;
    }

    /// Makes the list an implicit k-d tree: its middle entry splits the rest along `axis`.
    static void sort_dents(Dents dents, int axis) {
        if (dents.size() < 2) return;
        const std::size_t middle = dents.size() / 2;
        std::nth_element(dents.begin(), dents.begin() + middle, dents.end(),
                         [axis](auto a, auto b) { return a->point[axis] < b->point[axis]; });
        sort_dents(dents.first(middle), 1 - axis);
        sort_dents(dents.subspan(middle + 1), 1 - axis);
    }

    static bool any_inside(const Ear& ear, Dents dents, int axis, const Box& box) {
        if (dents.empty() || !overlaps(ear, box)) return false;
        const std::size_t middle = dents.size() / 2;
        const glm::dvec2 p = dents[middle]->point;
        // A bridge to a hole visits its two ends twice.
        const bool counts = !dents[middle]->clipped && p != ear[0] && p != ear[1] && p != ear[2];
        Box below = box;
        Box above = box;
        below.high[axis] = above.low[axis] = p[axis];
        return (counts && overlaps(ear, {p, p})) ||
               any_inside(ear, dents.first(middle), 1 - axis, below) ||
               any_inside(ear, dents.subspan(middle + 1), 1 - axis, above);
    }

    bool is_ear(const Node& node) {
        const Ear ear{ring_[node.before].point, node.point, ring_[node.after].point};
        return is_convex(node) && !any_inside(ear, dents_, 0, dent_box_);
    }

    std::vector<Node> ring_;
    /// The corners that are not convex. Only they can spoil an ear.
    std::vector<const Node*> dents_;
    Box dent_box_;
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

void add_strip(std::vector<Triangle>& triangles, Corners corners, std::uint32_t material) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const glm::uvec3 c{corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]};
        if (c[0] != c[1] && c[1] != c[2] && c[2] != c[0]) triangles.push_back({c, material});
    }
}

}  // namespace twinray::importer
