#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

namespace twinray {

/// The most triangles that a scene stores. Copies that share their geometry count once.
inline constexpr std::size_t max_triangles = 200'000'000;

/// What is interpolated across a triangle. Eight floats, so that one SIMD load reads it.
struct alignas(32) VertexAttributes {
    /// Of length 1, or zero at all corners of a triangle that is shaded flat.
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    /// Linear; multiplies the material's base colour.
    glm::vec3 colour{1};
};

/// What few models have, in a second record.
struct alignas(32) VertexExtras {
    /// Toward rising u, or zero. `w` is the sign of the bitangent.
    glm::vec4 tangent{0, 0, 0, 1};
    glm::vec2 second_uv{0};
    float alpha = 1;
    float unused = 0;
};

struct Triangle {
    /// Anticlockwise seen from outside.
    glm::uvec3 corners{0};
    std::uint32_t material = 0;
};

/// One joint's pull on a vertex. Joint 0 is the mesh's own node, and the skin's follow it.
struct JointWeight {
    std::uint32_t joint = 0;
    float weight = 0;
};

struct MorphOffset {
    glm::vec3 position{0};
    glm::vec3 normal{0};
};

/// The triangles from `first` to the next run belong to this node.
struct TriangleRun {
    std::uint32_t first = 0;
    std::uint32_t node = 0;
};

/// Everything but positions, which files give more precisely than a `Mesh` keeps them. Each array
/// of vertex data is empty, or has as many items for each vertex.
struct MeshData {
    std::vector<VertexAttributes> attributes = {};
    std::vector<Triangle> triangles = {};
    std::vector<VertexExtras> extras = {};
    /// Vertex after vertex. A vertex's weights add up to 1.
    std::vector<JointWeight> joint_weights = {};
    /// Vertex after vertex, with one for each morph target.
    std::vector<MorphOffset> morph_offsets = {};
    /// Shares a mesh that is placed once among several parts, as an OBJ file's groups do.
    std::vector<TriangleRun> runs = {};
};

/// Triangles as importers and built-in scenes deliver them: finite, with indices in range,
/// attributes for every position, and no position unused.
struct Mesh : MeshData {
    /// In its node's space, a vertex is at `origin + scale * position`.
    std::vector<glm::vec3> positions = {};
    glm::dvec3 origin{0};
    double scale = 1;

    [[nodiscard]] glm::dmat4 to_node() const {
        return {{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}, {origin, 1}};
    }

    /// How many items of an array of vertex data each vertex has.
    template <class Array>
    [[nodiscard]] std::uint32_t per_vertex(const Array& array) const {
        return positions.empty() ? 0 : array.size() / positions.size();
    }
};

}  // namespace twinray
