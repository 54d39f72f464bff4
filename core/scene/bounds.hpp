#pragma once

#include <glm/glm.hpp>
#include <limits>

namespace twinray {

/// An axis-aligned box, empty at first.
struct Bounds {
    glm::dvec3 low{std::numeric_limits<double>::max()};
    glm::dvec3 high{std::numeric_limits<double>::lowest()};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] glm::dvec3 centre() const { return low + half_extent(); }
    [[nodiscard]] glm::dvec3 half_extent() const { return (high - low) / 2.0; }
    [[nodiscard]] double radius() const { return empty() ? 0 : glm::length(half_extent()); }

    /// The largest size of each coordinate.
    [[nodiscard]] glm::dvec3 reach() const {
        return empty() ? glm::dvec3(0) : glm::max(-low, high);
    }

    void grow(const glm::dvec3& point) { grow(Bounds{point, point}); }
    void grow(const Bounds& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
               std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
                std::max(high.z, other.high.z)};
    }

    [[nodiscard]] bool contains(const Bounds& other) const {
        return all(lessThanEqual(low, other.low)) && all(lessThanEqual(other.high, high));
    }

    [[nodiscard]] double distance_to(const glm::dvec3& point) const {
        return glm::distance(point, glm::clamp(point, low, high));
    }

    /// The box around this one after an affine map.
    [[nodiscard]] Bounds transformed(const glm::dmat4& map) const {
        if (empty()) return {};
        const glm::dvec3 middle = map * glm::dvec4(centre(), 1);
        const glm::dvec3 half =
            glm::dmat3(glm::abs(map[0]), glm::abs(map[1]), glm::abs(map[2])) * half_extent();
        return {middle - half, middle + half};
    }
};

inline Bounds merged(Bounds a, const Bounds& b) {
    a.grow(b);
    return a;
}

inline glm::dvec3 apply(const glm::dmat4& map, const glm::dvec3& point) {
    return glm::dvec3(map[0]) * point.x + glm::dvec3(map[1]) * point.y +
           glm::dvec3(map[2]) * point.z + glm::dvec3(map[3]);
}

/// The map that takes a sphere to the one of radius 1 around the origin.
inline glm::dmat4 normalising(const glm::dvec3& centre, double radius) {
    glm::dmat4 map(1 / radius);
    map[3] = {-centre / radius, 1};
    return map;
}

}  // namespace twinray
