#pragma once

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/bvh/tolerances.hpp"
#include "core/scene/pose.hpp"

namespace twinray {

/// A box of a tree, in model space.
struct OrientedBox {
    glm::dvec3 centre;
    /// The columns lead from the centre to three faces.
    glm::dmat3 half_axes;

    /// Bit i of the number picks the side along axis i.
    [[nodiscard]] glm::dvec3 corner(int number) const {
        const glm::dvec3 sides(number & 1, number >> 1 & 1, number >> 2 & 1);
        return centre + half_axes * (2.0 * sides - 1.0);
    }
};

/// Where a tree's coordinates lie in the model.
class TreeSpace {
public:
    /// `axes` is the rotation into those of an oriented subtree.
    TreeSpace(const Scene& scene, const InstanceTransform& instance, const glm::mat3& axes) {
        const auto& rows = instance.to_scene;
        const glm::dmat3 to_scene = glm::transpose(
            glm::dmat3(glm::dvec3(rows[0]), glm::dvec3(rows[1]), glm::dvec3(rows[2])));
        linear_ = scene.unit * to_scene * glm::transpose(glm::dmat3(axes));
        origin_ = scene.scene_to_model({rows[0].w, rows[1].w, rows[2].w});
    }

    [[nodiscard]] glm::dvec3 place(const glm::vec3& point) const {
        return origin_ + linear_ * glm::dvec3(point);
    }

    [[nodiscard]] OrientedBox place(const PaddedBox& box) const {
        glm::dmat3 half_axes = linear_;
        for (int axis = 0; axis < 3; ++axis) half_axes[axis] *= double{box.half_extent[axis]};
        return {place(box.centre), half_axes};
    }

private:
    glm::dmat3 linear_;
    glm::dvec3 origin_;
};

}  // namespace twinray
