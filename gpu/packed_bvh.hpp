#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <stop_token>

#include <span>
#include <vector>
#include "core/bvh/bvh.hpp"
#include "core/scene/scene.hpp"
#include "gpu/bvh_layout.hpp"

namespace twinray::gpu {

/// Where a box is kept: a node's index, times two, plus the child's number.
using BoxPlace = std::int32_t;

/// BVHs in host memory, laid out for the device.
struct PackedBvhs {
    BigArray<Node> nodes;
    /// A TLAS has none of these two.
    BigArray<TrianglePair> pairs;
    std::vector<Frame> frames;
    std::vector<Link> roots;
};

PackedBvhs pack_bvhs(const Scene& scene, std::span<const FaceSet> sets,
                     const std::stop_token& stop);

/// A scene's first faces, in no tree. Neighbours that share an edge are paired.
std::vector<TrianglePair> pair_first_faces(const Scene& scene, std::size_t faces);

/// A leaf's link holds the number of its box.
PackedBvhs pack_tlas(std::span<const Bounds> boxes);

/// What refitting needs to climb from the leaves.
struct Ancestry {
    explicit Ancestry(std::span<const Node> nodes);

    std::vector<BoxPlace> leaves;
    /// Each node's own box, or -1 for a root.
    std::vector<BoxPlace> parents;
};

}  // namespace twinray::gpu
