#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/inspection/oriented_box.hpp"

namespace twinray {

struct TestedBox {
    OrientedBox box;
    bool entered = false;
};

struct TestedTriangle {
    std::array<glm::dvec3, 3> corners;
    /// Whether it became the ray's best hit so far.
    bool hit = false;
};

/// A visit to a node, which tests its children's boxes, or to a leaf, which tests its triangles.
struct TraversalStep {
    std::vector<TestedBox> boxes;
    std::vector<TestedTriangle> triangles;
};

enum class RayKind { camera, shadow, reflected };

/// One ray of a pixel, in model space.
struct FollowedRay {
    RayKind kind = RayKind::camera;
    glm::dvec3 from{0};
    /// What it hit, or its light, or else a point beyond the model.
    glm::dvec3 to{0};
    bool hit = false;
    std::size_t boxes_tested = 0;
    std::size_t triangles_tested = 0;
    /// They stop short of the counts after a few thousand tests.
    std::vector<TraversalStep> steps = {};
};

}  // namespace twinray
