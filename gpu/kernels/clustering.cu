#include <array>
#include <bit>

#include "core/bvh/bvh.hpp"
#include "gpu/clustering.hpp"
#include "gpu/kernels/warp.cuh"

namespace twinray::gpu {
namespace {

constexpr int block_threads = 64;

/// A range of leaves hands on at most this many clusters, so that two ranges fill a warp.
constexpr int kept_clusters = warp_size / 2;

/// How many clusters on either side are tried as a partner.
constexpr int search_radius = 8;

__device__ Corners corners_of(const SceneView& scene, std::uint32_t face) {
    const glm::uvec3 c = scene.faces[face].corners;
    return {scene.positions[c.x], scene.positions[c.y], scene.positions[c.z]};
}

__device__ std::uint32_t tag_of(const SceneView& scene, std::uint32_t face) {
    return face | TriangleTag::flags_of(scene.materials[scene.faces[face].material]);
}

/// An even face takes the next along if they share an edge, as the halves of a quad do.
__device__ TrianglePair pair_from(const SceneView& scene, std::uint32_t face, unsigned faces) {
    const Corners first = corners_of(scene, face);
    TrianglePair pair = TrianglePair::lone(tag_of(scene, face), first);
    if (face % 2 != 0 || face + 1 == faces) return pair;
    const Corners second = corners_of(scene, face + 1);
    pair.join(first, tag_of(scene, face + 1), second, [&](unsigned i, unsigned j) {
        return first[i].x == second[j].x && first[i].y == second[j].y && first[i].z == second[j].z;
    });
    return pair;
}

/// The lowest and highest coordinates.
__device__ std::array<glm::vec3, 2> box_of(const TrianglePair& pair) {
    std::array<glm::vec3, 2> box{};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4& row = pair.rows[axis];
        box[0][axis] = fminf(fminf(row.x, row.y), fminf(row.z, row.w));
        box[1][axis] = fmaxf(fmaxf(row.x, row.y), fmaxf(row.z, row.w));
    }
    return box;
}

/// Puts two zeros between each of 21 bits and the next.
__device__ MortonCode spread_bits(MortonCode bits) {
    bits = (bits | bits << 32) & 0x001F00000000FFFF;
    bits = (bits | bits << 16) & 0x001F0000FF0000FF;
    bits = (bits | bits << 8) & 0x100F00F00F00F00F;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3;
    return (bits | bits << 2) & 0x1249249249249249;
}

__global__ void encode_kernel(const __grid_constant__ SceneView scene, unsigned count,
                              glm::vec3 corner, float side, CodedFaces list, unsigned* leaves) {
    const unsigned face = blockIdx.x * blockDim.x + threadIdx.x;
    if (face >= count) return;
    list.faces[face] = face;
    if (face % 2 != 0 && pair_from(scene, face - 1, count).halves[1].tag != TrianglePair::no_tag) {
        list.codes[face] = ~MortonCode{0};
        return;
    }
    atomicAdd(leaves, 1U);
    const auto [low, high] = box_of(pair_from(scene, face, count));
    const glm::vec3 centre = (low + high) * 0.5F;
    const auto cell = [&](int axis) {
        constexpr float last_cell = (1 << 21) - 1;
        const float share = __saturatef((centre[axis] - corner[axis]) / side);
        return spread_bits(static_cast<unsigned>(share * last_cell));
    };
    list.codes[face] = cell(0) << 2 | cell(1) << 1 | cell(2);
}

__device__ Cluster write_leaf(const SceneView& scene, const Clustering& job, int leaf) {
    const TrianglePair pair = pair_from(scene, job.sorted.faces[leaf], job.faces);
    job.pairs[leaf] = pair;
    const auto [low, high] = box_of(pair);
    Cluster cluster{low, high, Leaf{static_cast<unsigned>(leaf), 1}.link(), leaf - 1, 0, 0};
    cluster.cost = cluster.area_near_detail();
    return cluster;
}

__device__ Cluster write_node(Node* nodes, const Cluster& left, const Cluster& right) {
    Node node{};
    node.boxes[0] = PaddedBox::around(left.low, left.high);
    node.boxes[1] = PaddedBox::around(right.low, right.high);
    node.links = {left.link, right.link};
    nodes[right.spare_node] = node;
    Cluster parent{glm::min(left.low, right.low),
                   glm::max(left.high, right.high),
                   right.spare_node,
                   left.spare_node,
                   ::max(left.height, right.height) + 1,
                   left.cost + right.cost};
    parent.cost += parent.area_near_detail();
    return parent;
}

/// Reads past the caches, which do not see what other multiprocessors write.
__device__ Cluster fresh(const Cluster* cluster) {
    std::array<int2, sizeof(Cluster) / sizeof(int2)> parts;
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] = __ldcg(reinterpret_cast<const int2*>(cluster) + i);
    return std::bit_cast<Cluster>(parts);
}

/// Up to one cluster for each lane of a warp, in Morton order, in shared memory.
class WarpClusters {
public:
    __device__ explicit WarpClusters(Cluster* places) : places_(places) {}

    [[nodiscard]] __device__ int count() const { return count_; }

    [[nodiscard]] __device__ Cluster own() const {
        return lane() < count_ ? places_[lane()] : none();
    }

    __device__ static Cluster none() { return {glm::vec3(0), glm::vec3(0), no_link, 0, 0, 0}; }

    /// Takes a cluster, or none, from each lane, and closes the gaps.
    __device__ void assign(const Cluster& cluster) {
        __syncwarp();
        const unsigned present = __ballot_sync(whole_warp, cluster.link != no_link);
        if (cluster.link != no_link) places_[__popc(present & ((1U << lane()) - 1))] = cluster;
        count_ = __popc(present);
        __syncwarp();
    }

    /// Joins the clusters that are each other's best partner. There is always such a pair.
    __device__ void merge_pairs(Node* nodes, int tall) {
        Cluster cluster = own();
        const int partner = best_partner(cluster, tall);
        if (__shfl_sync(whole_warp, partner, partner) == lane() && lane() < count_)
            cluster = lane() < partner ? write_node(nodes, cluster, places_[partner]) : none();
        assign(cluster);
    }

private:
    /// Orders pairs by the area of their box, but those of a `tall` cluster last and by height,
    /// which keeps the tree shallow. The low byte breaks every tie, in a way that lets a row of
    /// equal clusters pair off at once.
    [[nodiscard]] __device__ unsigned merge_rank(const Cluster& cluster, int gap, int tall) const {
        if (lane() + gap >= count_) return ~0U;
        const Cluster& other = places_[lane() + gap];
        const glm::vec3 sides =
            glm::max(cluster.high, other.high) - glm::min(cluster.low, other.low);
        constexpr int height_bits = 6;
        const auto area =
            std::bit_cast<unsigned>(sides.x * sides.y + (sides.x + sides.y) * sides.z);
        const int height = ::min(::max(cluster.height, other.height), max_bvh_depth);
        const unsigned cost =
            height < tall ? area : 1U << 31 | height << (31 - height_bits) | area >> height_bits;
        return (cost & ~0xFFU) | (gap - 1) << 5 | lane() % 2 << 4 | lane() / 2;
    }

    [[nodiscard]] __device__ int best_partner(const Cluster& cluster, int tall) const {
        unsigned best = ~0U;
        int partner = lane();
        const auto consider = [&](unsigned rank, int other) {
            if (rank >= best) return;
            best = rank;
            partner = other;
        };
        for (int gap = 1; gap <= search_radius; ++gap) {
            const unsigned with_right = merge_rank(cluster, gap, tall);
            const unsigned with_left = __shfl_up_sync(whole_warp, with_right, gap);
            consider(with_right, lane() + gap);
            if (lane() >= gap) consider(with_left, lane() - gap);
        }
        return partner;
    }

    Cluster* places_;
    int count_ = 0;
};

/// A node of the radix tree over the codes: the leaves from `first` to `last`, of which its right
/// child has those from `middle` on. Its clusters are at the start of their places.
struct LeafRange {
    int first;
    int middle;
    int last;

    [[nodiscard]] __device__ int size() const { return last - first + 1; }

    [[nodiscard]] __device__ LeafRange of_lane(int source) const {
        return {__shfl_sync(whole_warp, first, source), __shfl_sync(whole_warp, middle, source),
                __shfl_sync(whole_warp, last, source)};
    }
};

/// Whether the range is more like the leaf after it than the one before. Where codes are equal,
/// the leaves' numbers stand in for them.
__device__ bool is_left_child(const Clustering& job, const LeafRange& range) {
    if (range.first == 0) return true;
    if (range.last + 1 == static_cast<int>(job.count)) return false;
    const MortonCode* codes = job.sorted.codes;
    const MortonCode before = codes[range.first - 1] ^ codes[range.first];
    const MortonCode after = codes[range.last] ^ codes[range.last + 1];
    if (after != before) return after < before;
    return (range.last ^ (range.last + 1)) < ((range.first - 1) ^ range.first);
}

/// Makes the range its parent's, unless it is the first of the two children to get there (Apetrei
/// 2014). Returns whether it did.
__device__ bool climb(const Clustering& job, LeafRange& range) {
    const bool is_left = is_left_child(job, range);
    const int middle = is_left ? range.last + 1 : range.first;
    __threadfence();
    const int far_end = atomicExch(&job.far_ends[middle], is_left ? range.first : range.last);
    if (far_end < 0) return false;
    __threadfence();
    range =
        is_left ? LeafRange{range.first, middle, far_end} : LeafRange{far_end, middle, range.last};
    return true;
}

/// Twice the height of a balanced tree. Tall clusters still join each other, which needs some room.
__device__ int tall_for(int leaves) {
    constexpr int room_above = 10;
    return ::min(2 * (32 - __clz(leaves)), max_bvh_depth - room_above);
}

/// The whole warp merges the clusters of a range's children until at most `most` are left.
__device__ void reduce(const Clustering& job, const LeafRange& range, int most,
                       WarpClusters& clusters) {
    const bool reads_left = lane() < kept_clusters;
    const int place = (reads_left ? range.first : range.middle) + lane() % kept_clusters;
    const bool inside = place < (reads_left ? range.middle : range.last + 1);
    clusters.assign(inside ? fresh(&job.clusters[place]) : WarpClusters::none());
    while (clusters.count() > most) clusters.merge_pairs(job.nodes, tall_for(range.size()));
    if (lane() < ::min(kept_clusters, range.size()))
        job.clusters[range.first + lane()] = clusters.own();
    __threadfence();
    __syncwarp();
}

/// A thread climbs the radix tree from each leaf, and has its warp reduce each range that holds
/// too many clusters.
__global__ void cluster_kernel(const __grid_constant__ SceneView scene,
                               const __grid_constant__ Clustering job, IndexRange leaves) {
    __shared__ Cluster places[block_threads];
    WarpClusters clusters(places + (threadIdx.x - lane()));

    const auto leaf = static_cast<int>(leaves.first + blockIdx.x * blockDim.x + threadIdx.x);
    bool climbs = leaf < static_cast<int>(leaves.end());
    if (climbs) job.clusters[leaf] = write_leaf(scene, job, leaf);

    const auto is_root = [&](const LeafRange& r) {
        return r.size() == static_cast<int>(job.count);
    };
    for (LeafRange range{leaf, leaf, leaf}; __any_sync(whole_warp, climbs) != 0;) {
        climbs = climbs && !is_root(range) && climb(job, range);
        __syncwarp();
        const bool is_full = climbs && (range.size() > kept_clusters || is_root(range));
        for (unsigned full = __ballot_sync(whole_warp, is_full); full != 0; full &= full - 1) {
            const LeafRange next = range.of_lane(__ffs(static_cast<int>(full)) - 1);
            reduce(job, next, is_root(next) ? 1 : kept_clusters, clusters);
        }
    }
}

int blocks_for(unsigned threads) {
    return pieces_to_cover(static_cast<int>(threads), block_threads);
}

}  // namespace

void launch_encode(const SceneView& scene, unsigned count, glm::vec3 corner, float side,
                   CodedFaces list, unsigned* leaves, cudaStream_t stream) {
    launch(encode_kernel, blocks_for(count), block_threads, stream, scene, count, corner, side,
           list, leaves);
}

void launch_cluster(const SceneView& scene, const Clustering& job, IndexRange leaves,
                    cudaStream_t stream) {
    launch(cluster_kernel, blocks_for(leaves.count), block_threads, stream, scene, job, leaves);
}

}  // namespace twinray::gpu
