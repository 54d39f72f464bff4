#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <stop_token>
#include <vector>

#include "core/frame/camera.hpp"
#include "core/scene/mesh.hpp"
#include "core/scene/texture.hpp"

namespace twinray {

/// What shading needs of one triangle. Eight words, so that one SIMD load reads it.
struct alignas(32) Face {
    glm::uvec3 corners;
    std::uint32_t material;
    /// The plane's unit normal, on the outside.
    glm::vec3 normal;
    /// Texture coordinates per scene unit, for choosing a mip level.
    float uv_density;
};

/// A mesh made ready to trace. It is in scene units: the centre of its bounding box is the origin
/// and half the box's diagonal is 1, so that no tolerance depends on a model's size or place.
struct Scene {
    /// Takes the mesh's arrays over. Throws `Cancelled` soon after `stop`.
    explicit Scene(Mesh mesh, const std::stop_token& stop = {});

    /// The memory that the arrays hold.
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] std::array<glm::vec3, 3> corners_of(std::uint32_t triangle) const {
        const glm::uvec3 c = faces[triangle].corners;
        return {positions[c.x], positions[c.y], positions[c.z]};
    }

    std::vector<glm::vec3> positions;
    std::vector<VertexAttributes> attributes;
    /// In the order of the mesh's triangles.
    BigArray<Face> faces;
    /// Their `TextureUse::image` indexes `textures`.
    std::vector<Material> materials;
    std::vector<TextureLayout> textures;
    BigArray<Pixel> texels;
    SweptProfile profile;
};

}  // namespace twinray
