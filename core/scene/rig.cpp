#include "core/scene/rig.hpp"

namespace twinray {

Rig::RestMesh Rig::add_rest(const Mesh& mesh) {
    const std::uint32_t pulls = mesh.per_vertex(mesh.joint_weights);
    const std::uint32_t targets = mesh.per_vertex(mesh.morph_offsets);
    RestMesh added{{.first_rest_vertex = static_cast<std::uint32_t>(rest.size()),
                    .joints_per_vertex = pulls,
                    .morph_targets = targets,
                    .first_joint_weight = joint_weights.size(),
                    .first_morph_offset = morph_offsets.size()},
                   mesh.to_node(),
                   std::vector<Bounds>(1),
                   std::vector<Bounds>(targets)};
    joint_weights.insert(joint_weights.end(), mesh.joint_weights.begin(), mesh.joint_weights.end());
    morph_offsets.insert(morph_offsets.end(), mesh.morph_offsets.begin(), mesh.morph_offsets.end());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 tangent = mesh.extras.empty() ? glm::vec4(0) : mesh.extras[i].tangent;
        rest.push_back({mesh.positions[i], mesh.attributes[i].normal, tangent});
        if (pulls == 0) added.joint_bounds[0].grow(mesh.positions[i]);
        for (std::size_t k = i * pulls; k < (i + 1) * pulls; ++k) {
            const auto [joint, weight] = mesh.joint_weights[k];
            if (joint >= added.joint_bounds.size()) added.joint_bounds.resize(joint + 1);
            if (weight != 0) added.joint_bounds[joint].grow(mesh.positions[i]);
        }
        for (std::size_t k = 0; k < targets; ++k) {
            added.morph_bounds[k].grow(mesh.morph_offsets[i * targets + k].position);
        }
    }
    return added;
}

std::uint32_t Rig::add(const SceneGraph& graph, std::uint32_t node, const glm::dmat4& copy) {
    const int number = graph.nodes[node].mesh;
    if (!meshes_.contains(number)) meshes_.emplace(number, add_rest(graph.meshes[number]));
    const RestMesh& mesh = meshes_.at(number);
    Deformer& deformer = deformers.emplace_back(mesh.layout);
    deformer.first_output = output_vertices;
    deformer.first_joint = joint_count_;
    deformer.first_morph_weight = morph_weight_count_;
    output_vertices += graph.meshes[number].positions.size();
    joint_count_ += mesh.joint_bounds.size();
    morph_weight_count_ += mesh.morph_bounds.size();
    uses_.push_back({number, node, copy});
    return deformers.size() - 1;
}

RigPose Rig::pose(const Hierarchy& hierarchy, const NodeStates& states,
                  const glm::dmat4& from_world) const {
    RigPose pose;
    for (const auto& [number, node, copy] : uses_) {
        const RestMesh& mesh = meshes_.at(number);
        const std::vector<float>& weights = states.morph_weights[node];
        Bounds morphed{glm::dvec3(0), glm::dvec3(0)};
        for (std::size_t k = 0; k < mesh.morph_bounds.size(); ++k) {
            const float weight =
                pose.morph_weights.emplace_back(k < weights.size() ? weights[k] : 0);
            const Bounds offsets = mesh.morph_bounds[k].transformed(glm::dmat4(weight));
            morphed = {morphed.low + offsets.low, morphed.high + offsets.high};
        }
        const int skin = hierarchy.nodes[node].skin;
        Bounds& bounds = pose.bounds.emplace_back();
        for (std::size_t k = 0; k < mesh.joint_bounds.size(); ++k) {
            // A weight that names no joint of the skin follows the mesh's node.
            const bool own = k == 0 || skin < 0 || k > hierarchy.skins[skin].size();
            const Joint joint = own ? Joint{node, copy} : hierarchy.skins[skin][k - 1];
            const glm::dmat4 matrix =
                from_world * states.to_world[joint.node] * joint.inverse_bind * mesh.to_node;
            pose.joints.emplace_back(matrix);
            const Bounds& pulled = mesh.joint_bounds[k];
            if (pulled.empty()) continue;
            bounds.grow(
                Bounds{pulled.low + morphed.low, pulled.high + morphed.high}.transformed(matrix));
        }
    }
    return pose;
}

std::size_t Rig::bytes() const {
    return rest.size() * sizeof(SurfacePoint) + joint_weights.size() * sizeof(JointWeight) +
           morph_offsets.size() * sizeof(MorphOffset);
}

}  // namespace twinray
