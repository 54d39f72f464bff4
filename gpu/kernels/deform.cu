#include "core/bvh/triangle_tag.hpp"
#include "gpu/kernels/warp.cuh"
#include "gpu/launch.hpp"

namespace twinray::gpu {
namespace {

constexpr int block_threads = 128;

__global__ void deform_kernel(const __grid_constant__ DeformedArrays arrays) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < arrays.vertices.count) arrays.pose_vertex(i);
}

struct Box {
    glm::vec3 low{unlimited_distance};
    glm::vec3 high{-unlimited_distance};

    __device__ void grow(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
};

__device__ Box refit_leaf(const DeformedArrays& arrays, TrianglePair* pairs, Leaf leaf) {
    Box box;
    for (unsigned i = 0; i < leaf.count; ++i) {
        TrianglePair& pair = pairs[leaf.first + i];
        const auto [first, second] = pair.halves;
        const Corners corners = arrays.pose_face(first.tag & TriangleTag::face);
        const glm::vec3 fourth =
            second.tag == TrianglePair::no_tag
                ? corners[2]
                : arrays.pose_face(second.tag & TriangleTag::face)[(second.first_corner + 2) % 3];
        pair.set_corners(corners, fourth);
        for (const glm::vec3& corner : corners) box.grow(corner);
        box.grow(fourth);
    }
    return box;
}

/// Reads past the caches, which do not see what other multiprocessors write.
__device__ Node fresh(const Node& node) {
    std::array<float4, sizeof(Node) / sizeof(float4)> parts;
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] = __ldcg(reinterpret_cast<const float4*>(&node) + i);
    return bit_cast<Node>(parts);
}

/// A thread climbs from each leaf. The second to reach a node goes on with both boxes (Karras
/// 2012).
__global__ void refit_kernel(const __grid_constant__ DeformedArrays arrays,
                             const __grid_constant__ RefitView bvhs) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= bvhs.leaf_count) return;
    BoxPlace place = bvhs.leaves[i];
    Box box = refit_leaf(arrays, bvhs.pairs, Leaf::of(bvhs.nodes[place / 2].links[place % 2]));
    while (true) {
        Node& node = bvhs.nodes[place / 2];
        node.boxes[place % 2] = PaddedBox::around(box.low, box.high);
        const BoxPlace parent = bvhs.parents[place / 2];
        __threadfence();
        if (parent < 0 || atomicAdd(&bvhs.arrivals[place / 2], 1U) % 2 == 0) return;
        __threadfence();
        const Node both = fresh(node);
        const auto [centre, half_extent] = place % 2 == 0 ? both.boxes[1] : both.boxes[0];
        box.grow(centre - half_extent);
        box.grow(centre + half_extent);
        place = parent;
    }
}

}  // namespace

void launch_deform(const DeformedArrays& arrays, const RefitView& bvhs, cudaStream_t stream) {
    const auto blocks_for = [](unsigned threads) {
        return pieces_to_cover(static_cast<int>(threads), block_threads);
    };
    launch(deform_kernel, blocks_for(arrays.vertices.count), block_threads, stream, arrays);
    launch(refit_kernel, blocks_for(bvhs.leaf_count), block_threads, stream, arrays, bvhs);
}

}  // namespace twinray::gpu
