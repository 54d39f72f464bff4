#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <glm/vec3.hpp>
#include <xsimd/xsimd.hpp>

namespace twinray::bvh {

/// x, y, z and a spare lane, in one register.
using Point = xsimd::make_sized_batch_t<float, 4>;

inline std::array<float, 4> coordinates(Point point) {
    std::array<float, 4> values{};
    point.store_unaligned(values.data());
    return values;
}

inline Point to_point(glm::vec3 v, float spare = 0) {
    return {v.x, v.y, v.z, spare};
}

inline glm::vec3 to_vector(Point point) {
    const auto c = coordinates(point);
    return {c[0], c[1], c[2]};
}

/// Left uninitialised by default, since the builder allocates millions.
struct Box {
    Point low;
    Point high;

    static Box empty() {
        constexpr float huge = 1e18F;  // Its square is still finite.
        return {Point(huge), Point(-huge)};
    }

    void grow(const Box& other) {
        low = xsimd::min(low, other.low);
        high = xsimd::max(high, other.high);
    }
    void grow(Point point) { grow({point, point}); }

    [[nodiscard]] Point centre() const { return (low + high) * 0.5F; }
    [[nodiscard]] Point sides() const { return xsimd::max(high - low, Point(0.0F)); }

    /// Half the surface area.
    [[nodiscard]] float area() const {
        const auto s = coordinates(sides());
        return s[0] * s[1] + (s[0] + s[1]) * s[2];
    }
};

inline Box merged(Box a, const Box& b) {
    a.grow(b);
    return a;
}

inline Box overlap(const Box& a, const Box& b) {
    return {xsimd::max(a.low, b.low), xsimd::min(a.high, b.high)};
}

/// A primitive, or the part of it inside a box. The primitive's number rides in a spare lane.
struct Reference {
    Box box;

    static Reference make(const Box& bounds, std::uint32_t primitive) {
        return {
            {to_point(to_vector(bounds.low), std::bit_cast<float>(primitive | tag)), bounds.high}};
    }
    [[nodiscard]] std::uint32_t primitive() const {
        return std::bit_cast<std::uint32_t>(coordinates(box.low)[3]) & ~tag;
    }

    /// Keeps the lane a normal float: arithmetic on denormal ones is slow.
    static constexpr std::uint32_t tag = 0x40000000;
};

/// The bounds of some references, and of their centres.
struct Extents {
    Box bounds = Box::empty();
    Box centres = Box::empty();

    void grow(const Reference& reference) {
        bounds.grow(reference.box);
        centres.grow(reference.box.centre());
    }
    void grow(const Extents& other) {
        bounds.grow(other.bounds);
        centres.grow(other.centres);
    }
};

}  // namespace twinray::bvh
