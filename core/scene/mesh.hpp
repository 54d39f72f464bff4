#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "core/frame/image.hpp"
#include "core/scene/material.hpp"

namespace twinray {

/// The most triangles in a scene: with cut ones, the trees' indices stay within 31 bits.
inline constexpr std::size_t max_triangles = 200'000'000;

/// What is interpolated across a triangle. Eight floats, so that one SIMD load reads it.
struct alignas(32) VertexAttributes {
    /// Of length 1.
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    /// Linear; multiplies the material's base colour.
    glm::vec3 colour{1};
};

struct Triangle {
    /// Anticlockwise seen from outside.
    glm::uvec3 corners{0};
    std::uint32_t material = 0;
};

/// A model as importers and built-in scenes deliver it: +Y up, at any scale, with at least one
/// triangle and one material, finite values, indices in range and attributes for every position.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<VertexAttributes> attributes;
    std::vector<Triangle> triangles;
    std::vector<Material> materials;
    /// As decoded from their files. The material slot that reads one decides its colour space.
    std::vector<Image> images;
};

}  // namespace twinray
