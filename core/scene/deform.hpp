#pragma once

// Morphing and skinning, the same on the host and on a device.

#include "core/lanes/maths.hpp"
#include "core/scene/mesh.hpp"

namespace twinray {

/// How one copy of a mesh is deformed. Its members count items of the arrays of a `RigView`.
struct Deformer {
    /// Where its vertices go, counted from the scene's first deformed one.
    std::uint32_t first_output = 0;
    std::uint32_t first_rest_vertex = 0;
    std::uint32_t first_joint = 0;
    std::uint32_t first_morph_weight = 0;
    std::uint32_t joints_per_vertex = 0;
    std::uint32_t morph_targets = 0;
    std::size_t first_joint_weight = 0;
    std::size_t first_morph_offset = 0;
};

/// A vertex's directions and place.
struct SurfacePoint {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 tangent;
};

struct RigView {
    const SurfacePoint* rest;
    const JointWeight* joint_weights;
    const MorphOffset* morph_offsets;
    /// These two change with the pose.
    const glm::mat4x3* joints;
    const float* morph_weights;
};

/// Turns normals as the inverse transpose does, but for their length, and exists for every scale.
template <class Matrix>
TWINRAY_SHARED Matrix normal_matrix(const Matrix& m) {
    const Matrix cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    return glm::dot(m[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

/// A vector of any size at length 1. Zero stays zero.
TWINRAY_SHARED glm::vec3 unit_or_zero(const glm::vec3& v) {
    const float size = largest(glm::abs(v));
    return size > 1e-36F ? normalize(v * (1 / size)) : glm::vec3(0);
}

/// The same, but zero, which has no direction, becomes +Y.
TWINRAY_SHARED glm::vec3 direction_of(const glm::vec3& v) {
    const glm::vec3 unit = unit_or_zero(v);
    return dot(unit, unit) > 0 ? unit : glm::vec3(0, 1, 0);
}

TWINRAY_SHARED SurfacePoint deform(const RigView& rig, const Deformer& mesh, std::size_t vertex) {
    SurfacePoint point = rig.rest[mesh.first_rest_vertex + vertex];
    const MorphOffset* offsets =
        rig.morph_offsets + mesh.first_morph_offset + vertex * mesh.morph_targets;
    for (std::uint32_t i = 0; i < mesh.morph_targets; ++i) {
        const float weight = rig.morph_weights[mesh.first_morph_weight + i];
        if (weight == 0) continue;
        point.position += offsets[i].position * weight;
        point.normal += offsets[i].normal * weight;
    }
    const glm::mat4x3* joints = rig.joints + mesh.first_joint;
    const JointWeight* pulls =
        rig.joint_weights + mesh.first_joint_weight + vertex * mesh.joints_per_vertex;
    glm::mat4x3 blend = mesh.joints_per_vertex == 0 ? joints[0] : glm::mat4x3(0);
    for (std::uint32_t i = 0; i < mesh.joints_per_vertex; ++i) {
        if (pulls[i].weight != 0) blend += joints[pulls[i].joint] * pulls[i].weight;
    }
    const glm::mat3 linear(blend);
    return {linear * point.position + blend[3], unit_or_zero(normal_matrix(linear) * point.normal),
            normalize(linear * point.tangent)};
}

/// The last of `count` deformers that starts at or before an output vertex.
TWINRAY_SHARED const Deformer& deformer_of(const Deformer* deformers, std::uint32_t count,
                                           std::uint32_t output) {
    std::uint32_t first = 0;
    while (count > 1) {
        const std::uint32_t half = count / 2;
        if (deformers[first + half].first_output <= output) first += half;
        count -= half;
    }
    return deformers[first];
}

}  // namespace twinray
