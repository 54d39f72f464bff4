#pragma once

#include <map>

#include "core/scene/bounds.hpp"
#include "core/scene/deform.hpp"
#include "core/scene/graph.hpp"

namespace twinray {

/// The joint matrices and morph weights of one moment.
struct RigPose {
    std::vector<glm::mat4x3> joints;
    std::vector<float> morph_weights;
    /// For each deformer, a box that surely holds its vertices.
    std::vector<Bounds> bounds;
};

/// The meshes that skins or morph targets deform, in the arrays that `deform` reads.
class Rig {
public:
    /// Adds a copy of a node's mesh, and returns its deformer's number.
    std::uint32_t add(const SceneGraph& graph, std::uint32_t node, const glm::dmat4& copy);

    /// `from_world` maps the nodes' world to the space that is wanted.
    [[nodiscard]] RigPose pose(const Hierarchy& hierarchy, const NodeStates& states,
                               const glm::dmat4& from_world) const;

    [[nodiscard]] RigView view(const RigPose& pose) const {
        return {rest.data(), joint_weights.data(), morph_offsets.data(), pose.joints.data(),
                pose.morph_weights.data()};
    }

    [[nodiscard]] std::size_t bytes() const;

    std::vector<Deformer> deformers;
    std::vector<SurfacePoint> rest;
    std::vector<JointWeight> joint_weights;
    std::vector<MorphOffset> morph_offsets;
    std::uint32_t output_vertices = 0;

private:
    /// What the copies of a mesh share.
    struct RestMesh {
        Deformer layout;
        glm::dmat4 to_node;
        /// Of the vertices that each joint pulls, and of each target's offsets.
        std::vector<Bounds> joint_bounds;
        std::vector<Bounds> morph_bounds;
    };
    struct Use {
        int mesh;
        std::uint32_t node;
        glm::dmat4 copy;
    };

    RestMesh add_rest(const Mesh& mesh);

    std::map<int, RestMesh> meshes_;
    std::vector<Use> uses_;
    std::uint32_t joint_count_ = 0;
    std::uint32_t morph_weight_count_ = 0;
};

}  // namespace twinray
