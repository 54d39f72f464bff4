#pragma once

#include "core/frame/request.hpp"
#include "core/scene/scene.hpp"

namespace twinray {

/// Where a geometry is, as affine matrices row after row.
struct alignas(16) InstanceTransform {
    std::array<glm::vec4, 3> to_scene;
    std::array<glm::vec4, 3> to_object;
};

/// A geometry that rays can meet.
struct VisibleGeometry {
    /// An index into the scene's geometries, or into its baked runs.
    std::uint32_t index;
    /// An index into the pose's transforms.
    std::uint32_t transform;
    /// In scene space.
    Bounds bounds;
};

/// Where a scene's parts are at one moment, and which are visible.
struct Pose {
    Pose(const Scene& scene, const PoseRequest& asked);

    /// Of a face that was hit under a transform.
    [[nodiscard]] std::uint32_t part_of(const Scene& scene, std::uint32_t face,
                                        std::uint32_t transform) const;

    /// In scene space, wherever the rig and the transform have put them.
    [[nodiscard]] std::array<glm::dvec3, 3> corners_of(const Scene& scene, std::uint32_t face,
                                                       std::uint32_t transform) const;

    /// One bit for each of the scene's faces, which counts under the first transform, and then one
    /// for each transform: whether it belongs to one of some parts.
    [[nodiscard]] std::vector<std::uint32_t> bits_of(const Scene& scene,
                                                     const PartSet& parts) const;

    /// From the centre of `bounds` to well outside them.
    [[nodiscard]] double clearance() const { return 1.25 * bounds.radius(); }

    /// How far any ray from a point can be moved ahead, to where floats are finer.
    [[nodiscard]] double empty_distance(const glm::dvec3& point) const {
        return bounds.empty() ? 0
                              : std::max(glm::distance(point, bounds.centre()) - clearance(), 0.0);
    }

    PoseRequest request;
    /// The first is the identity, which baked and deformed faces have unless they are exploded.
    std::vector<InstanceTransform> transforms;
    std::vector<VisibleGeometry> instances;

    std::vector<VisibleGeometry> baked;
    /// One bit for each baked face; empty if none is hidden.
    std::vector<std::uint32_t> hidden_faces;
    RigPose rig;
    /// Around all that is visible, in scene space.
    Bounds bounds;

private:
    void place_instances(const Scene& scene);
    void explode(const Scene& scene);
    [[nodiscard]] bool hides(const Scene& scene, std::uint32_t part) const;

    std::vector<std::uint32_t> part_of_transform_;
};

NodeStates node_states(const Scene& scene, const PoseRequest& request);

/// The box around the vertices that a pose shows, in model space. A deformed mesh counts as a box
/// that surely holds it.
Bounds exact_bounds(const Scene& scene, const Pose& pose);

/// What a first view should show of a pose: all that is visible, all through its clip.
SweptProfile profile_of(const Scene& scene, const PoseRequest& request);

}  // namespace twinray
