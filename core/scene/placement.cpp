#include "core/scene/placement.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/scene/rig.hpp"

namespace twinray {
namespace {

using Motion = Placement::Motion;

/// Which nodes some clip moves, and which it morphs.
struct Animated {
    Animated(const Hierarchy& graph, bool animated) : moves(graph.nodes.size()), morphs(moves) {
        for (const Clip& clip : animated ? std::span(graph.clips) : std::span<const Clip>()) {
            for (const Channel& channel : clip.channels) {
                (channel.property == Channel::Property::morph_weights ? morphs
                                                                      : moves)[channel.node] = true;
            }
        }
        for (std::size_t i = 0; i < moves.size(); ++i) {
            if (graph.nodes[i].parent >= 0 && moves[graph.nodes[i].parent]) moves[i] = true;
        }
    }

    std::vector<bool> moves;
    std::vector<bool> morphs;
};

bool is_skinned(const SceneGraph& graph, const Node& node) {
    return node.skin >= 0 && !graph.meshes[node.mesh].joint_weights.empty();
}

Motion motion_of(const SceneGraph& graph, const Animated& animated, std::uint32_t index) {
    const Node& node = graph.nodes[index];
    const auto moves = [&](const Joint& joint) { return bool{animated.moves[joint.node]}; };
    if (animated.morphs[index] && !graph.meshes[node.mesh].morph_offsets.empty())
        return Motion::deforming;
    if (!is_skinned(graph, node)) return animated.moves[index] ? Motion::rigid : Motion::none;
    const bool deforms =
        animated.moves[index] || std::ranges::any_of(graph.skins[node.skin], moves);
    return deforms ? Motion::deforming : Motion::none;
}

/// Whether a map leaves triangles any area.
bool keeps_area(const glm::dmat4& map) {
    const glm::dmat3 cofactors = normal_matrix(glm::dmat3(map));
    const glm::dvec3 sum = glm::abs(cofactors[0]) + glm::abs(cofactors[1]) + glm::abs(cofactors[2]);
    return std::isnormal(sum.x + sum.y + sum.z);
}

}  // namespace

Placements::Placements(const SceneGraph& graph, bool animated) {
    const NodeStates states(graph, nullptr, 0);
    const Animated animation(graph, animated);
    std::vector<bool> hidden(graph.nodes.size());
    const std::vector<glm::dmat4> once{glm::dmat4(1)};
    for (std::uint32_t i = 0; i < graph.nodes.size(); ++i) {
        const Node& node = graph.nodes[i];
        hidden[i] = node.hidden || (node.parent >= 0 && hidden[node.parent]);
        if (node.mesh < 0 || graph.meshes[node.mesh].triangles.empty()) continue;
        const Motion motion = motion_of(graph, animation, i);
        const Mesh& mesh = posed(graph, states, i);
        // Joints alone place a skinned mesh.
        const bool skinned = is_skinned(graph, node);
        for (const glm::dmat4& copy : node.copies.empty() || skinned ? once : node.copies) {
            const glm::dmat4 to_world =
                (skinned ? copy : states.to_world[i] * copy) * mesh.to_node();
            const glm::dvec4 sum = to_world * glm::dvec4(1);
            if (std::isfinite(sum.x + sum.y + sum.z) &&
                (keeps_area(to_world) || motion != Motion::none)) {
                all.push_back({&mesh, to_world, i, copy, motion, hidden[i]});
            } else {
                dropped_triangles += mesh.triangles.size();
            }
        }
    }
}

/// A skinned mesh comes out in the world's space, and any other in its node's.
const Mesh& Placements::posed(const SceneGraph& graph, const NodeStates& states,
                              std::uint32_t index) {
    const Node& node = graph.nodes[index];
    const Mesh& rest = graph.meshes[node.mesh];
    const bool skinned = is_skinned(graph, node);
    const bool morphed = !rest.morph_offsets.empty() &&
                         std::ranges::any_of(node.morph_weights, [](float w) { return w != 0; });
    if (!skinned && !morphed) return rest;

    Rig rig;
    rig.add(graph, index, glm::dmat4(1));
    Mesh& mesh = posed_.emplace_back(rest);
    RigPose pose = rig.pose(graph, states, glm::dmat4(1));
    if (skinned) {
        mesh.origin = pose.bounds[0].centre();
        mesh.scale = pose.bounds[0].radius();
        if (!std::isnormal(mesh.scale)) return mesh.scale = 0, mesh;
        pose = rig.pose(graph, states, normalising(mesh.origin, mesh.scale));
    } else {
        std::ranges::fill(pose.joints, glm::mat4x3(1));
    }
    const RigView view = rig.view(pose);
    tbb::parallel_for(std::size_t{0}, mesh.positions.size(), [&](std::size_t i) {
        const SurfacePoint point = deform(view, rig.deformers[0], i);
        mesh.positions[i] = point.position;
        mesh.attributes[i].normal = point.normal;
        if (!mesh.extras.empty())
            mesh.extras[i].tangent = {point.tangent, mesh.extras[i].tangent.w};
    });
    const std::uint32_t joint = skinned ? rest.joint_weights[0].joint : 0;
    if (glm::determinant(glm::mat3(pose.joints[joint])) < 0) {
        for (Triangle& triangle : mesh.triangles) std::swap(triangle.corners.y, triangle.corners.z);
    }
    return mesh;
}

}  // namespace twinray
