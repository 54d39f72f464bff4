#pragma once

// The steps of H-PLOC (Benthin, Meister, Barczak, Mehalwal, Tsakok and Kensler 2024), as host code
// starts them. None of these waits for its kernel.

#include <cuda_runtime_api.h>

#include "core/shading/frame_params.hpp"
#include "gpu/bvh_layout.hpp"

namespace twinray::gpu {

/// A subtree that has no parent yet.
struct alignas(8) Cluster {
    glm::vec3 low;
    glm::vec3 high;
    /// `no_link` marks a place that holds no cluster.
    Link link;
    /// A node that is not in use, which joins this cluster to one on its left.
    Link spare_node;
    int height;
    /// The sum of its boxes' areas, to which the work of a ray is proportional.
    float cost;

    /// Half the surface area. Sides count up to the diameter of the scene's detail, so that far
    /// scenery does not hide what the detail costs.
    [[nodiscard]] TWINRAY_SHARED float area_near_detail() const {
        const glm::vec3 sides = glm::min(high - low, glm::vec3(2));
        return sides.x * sides.y + (sides.x + sides.y) * sides.z;
    }
};

/// A place on the Morton curve, with 21 bits for each axis.
using MortonCode = std::uint64_t;

/// The first faces of some leaves, and the places of the leaves' centres.
struct CodedFaces {
    MortonCode* codes;
    std::uint32_t* faces;
};

/// Lists the first `count` faces, which lie in a cube with this corner and side, and adds those
/// that start a leaf to `leaves`. The others, which pair with the face before them, get the last
/// code.
void launch_encode(const SceneView& scene, unsigned count, glm::vec3 corner, float side,
                   CodedFaces list, unsigned* leaves, cudaStream_t stream);

/// The scratch memory that `launch_sort` needs.
std::size_t sort_bytes(unsigned count);

/// Sorts `list` by code, and returns whichever of it and `spare` will hold the result.
CodedFaces launch_sort(CodedFaces list, CodedFaces spare, unsigned count, std::byte* scratch,
                       cudaStream_t stream);

struct Clustering {
    CodedFaces sorted;
    unsigned faces;
    /// Of leaves; at least 2.
    unsigned count;
    /// One for each leaf. The first ends as the root.
    Cluster* clusters;
    /// For each gap between two leaves, the far end of the first range to reach it, or -1.
    int* far_ends;
    Node* nodes;
    TrianglePair* pairs;
};

/// Writes some of the leaves, and every node above them that waits for no other leaf.
void launch_cluster(const SceneView& scene, const Clustering& job, IndexRange leaves,
                    cudaStream_t stream);

}  // namespace twinray::gpu
