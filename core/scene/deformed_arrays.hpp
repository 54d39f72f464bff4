#pragma once

#include "core/scene/deform.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

/// An engine's own copies of the scene's arrays that a pose changes, and what changes them.
struct DeformedArrays {
    RigView rig;
    const Deformer* deformers;
    std::uint32_t deformer_count;
    IndexRange vertices;
    glm::vec3* positions;
    VertexAttributes* attributes;
    /// Null if the scene has none.
    VertexExtras* extras;
    Face* faces;

    /// Counts from the first deformed vertex.
    TWINRAY_SHARED void pose_vertex(std::uint32_t output) const {
        const Deformer& mesh = deformer_of(deformers, deformer_count, output);
        const SurfacePoint point = deform(rig, mesh, output - mesh.first_output);
        const std::uint32_t vertex = vertices.first + output;
        positions[vertex] = point.position;
        attributes[vertex].normal = point.normal;
        if (extras != nullptr) extras[vertex].tangent = {point.tangent, extras[vertex].tangent.w};
    }

    /// Turns a face's normal after its vertices have been posed, and returns its corners.
    [[nodiscard]] TWINRAY_SHARED std::array<glm::vec3, 3> pose_face(std::uint32_t number) const {
        Face& face = faces[number];
        const glm::vec3 a = positions[face.corners.x];
        const glm::vec3 b = positions[face.corners.y];
        const glm::vec3 c = positions[face.corners.z];
        face.normal = direction_of(cross(b - a, c - a));
        return {a, b, c};
    }
};

}  // namespace twinray
