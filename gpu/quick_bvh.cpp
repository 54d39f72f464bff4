#include "gpu/quick_bvh.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/cancel.hpp"
#include "core/engine.hpp"
#include "gpu/clustering.hpp"

namespace twinray::gpu {
namespace {

/// The host builds a tree of fewer faces as soon.
constexpr unsigned fewest_faces = 4096;

/// A few milliseconds of a small device.
constexpr unsigned leaves_per_launch = 1 << 20;

/// The most boxes that the average ray may meet. Ordinary models have a few dozen.
constexpr float most_boxes_per_ray = 1000;

constexpr std::string_view building = "building a tree";

template <class T>
T download(const T* value, cudaStream_t stream) {
    T copy{};
    check(cudaMemcpyAsync(&copy, value, sizeof(T), cudaMemcpyDeviceToHost, stream), building);
    check(cudaStreamSynchronize(stream), building);
    return copy;
}

/// The arrays for sorting, in one allocation.
class SortMemory {
public:
    explicit SortMemory(unsigned faces) {
        const std::size_t room = (std::size_t{faces} + alignment - 1) / alignment * alignment;
        next_ = memory_.reserve<std::byte>(2 * room * (sizeof(MortonCode) + sizeof(std::uint32_t)) +
                                           alignment + sort_bytes(faces));
        for (CodedFaces& list : lists) list = {take<MortonCode>(room), take<std::uint32_t>(room)};
        leaf_count = take<unsigned>(alignment / sizeof(unsigned));
        scratch = next_;
    }

    std::array<CodedFaces, 2> lists{};
    unsigned* leaf_count;
    std::byte* scratch;

private:
    static constexpr std::size_t alignment = 256;

    template <class T>
    T* take(std::size_t count) {
        return reinterpret_cast<T*>(std::exchange(next_, next_ + count * sizeof(T)));
    }

    Buffer memory_;
    std::byte* next_;
};

/// Fills the BVH's arrays, and returns its root.
Cluster cluster_faces(const Scene& scene, const SceneView& copy, QuickBvh& bvh, cudaStream_t stream,
                      const std::stop_token& stop) {
    const unsigned faces = scene.baked.back().faces.end();
    Bounds bounds;
    for (const BakedRun& run : scene.baked) bounds.grow(run.bounds);
    const glm::vec3 sides = bounds.high - bounds.low;

    const SortMemory memory(faces);
    const auto [list, spare] = memory.lists;
    check(cudaMemsetAsync(memory.leaf_count, 0, sizeof(unsigned), stream), building);
    launch_encode(copy, faces, bounds.low, std::max({sides.x, sides.y, sides.z}), list,
                  memory.leaf_count, stream);
    const unsigned leaves = download(memory.leaf_count, stream);
    const CodedFaces sorted = launch_sort(list, spare, faces, memory.scratch, stream);

    Buffer clusters;
    std::uint32_t* unused = sorted.faces == list.faces ? spare.faces : list.faces;
    const Clustering job{.sorted = sorted,
                         .faces = faces,
                         .count = leaves,
                         .clusters = clusters.reserve<Cluster>(leaves),
                         .far_ends = reinterpret_cast<int*>(unused),
                         .nodes = bvh.nodes.reserve<Node>(leaves - 1),
                         .pairs = bvh.pairs.reserve<TrianglePair>(leaves)};
    check(cudaMemsetAsync(job.far_ends, -1, leaves * sizeof(int), stream), building);
    for (unsigned first = 0; first < leaves; first += leaves_per_launch) {
        throw_if_stopped(stop);
        launch_cluster(copy, job, {first, std::min(leaves_per_launch, leaves - first)}, stream);
    }
    return download(job.clusters, stream);
}

}  // namespace

std::optional<QuickBvh> build_quick_bvh(const Scene& scene, const SceneView& copy,
                                        cudaStream_t stream, const std::stop_token& stop) {
    if (scene.baked.empty() || scene.baked.back().faces.end() < fewest_faces) return std::nullopt;
    try {
        QuickBvh bvh;
        const Cluster root = cluster_faces(scene, copy, bvh, stream, stop);
        if (root.height > max_bvh_depth || root.cost > most_boxes_per_ray * root.area_near_detail())
            return std::nullopt;
        bvh.root = root.link;
        return bvh;
    } catch (const DeviceError& error) {
        if (error.permanent) throw;
        return std::nullopt;
    }
}

}  // namespace twinray::gpu
