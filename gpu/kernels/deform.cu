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

struct Corners {
    glm::vec3 low{unlimited_distance};
    glm::vec3 high{-unlimited_distance};

    __device__ void grow(const glm::vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
};

__device__ Corners refit_leaf(const DeformedArrays& arrays, TriangleRow* row) {
    Corners box;
    for (bool last = false; !last; row += 3) {
        const std::uint32_t tag = row->tag;
        last = (tag & TriangleRow::last_in_leaf) != 0;
        const auto [a, b, c] = arrays.pose_face(tag & TriangleTag::face);
        row[0] = {{a.x, b.x, c.x}, tag};
        row[1] = {{a.y, b.y, c.y}, tag};
        row[2] = {{a.z, b.z, c.z}, tag};
        box.grow(a);
        box.grow(b);
        box.grow(c);
    }
    return box;
}

/// Reads past the caches, which do not see what other multiprocessors write.
__device__ glm::vec3 fresh(const glm::vec3& v) {
    return {__ldcg(&v.x), __ldcg(&v.y), __ldcg(&v.z)};
}

/// A thread climbs from each leaf. The second to reach a node goes on with both boxes (Karras
/// 2012).
__global__ void refit_kernel(const __grid_constant__ DeformedArrays arrays,
                             const __grid_constant__ RefitView bvhs) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= bvhs.leaf_count) return;
    BoxPlace place = bvhs.leaves[i];
    Corners box =
        refit_leaf(arrays, bvhs.rows + 3 * std::size_t(~bvhs.nodes[place / 2].links[place % 2]));
    while (true) {
        Node& node = bvhs.nodes[place / 2];
        node.boxes[place % 2] = PaddedBox::around(box.low, box.high);
        const BoxPlace parent = bvhs.parents[place / 2];
        __threadfence();
        if (parent < 0 || atomicAdd(&bvhs.arrivals[place / 2], 1U) % 2 == 0) return;
        __threadfence();
        const glm::vec3 centre = fresh(node.boxes[1 - place % 2].centre);
        const glm::vec3 half_extent = fresh(node.boxes[1 - place % 2].half_extent);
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
