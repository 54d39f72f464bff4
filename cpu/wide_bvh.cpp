#include "cpu/wide_bvh.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>

#include "core/bvh/bvh.hpp"
#include "core/cancel.hpp"

namespace twinray::cpu {
namespace {

float area_of(const BvhNode& node) {
    const glm::vec3 s = node.high - node.low;
    return s.x * s.y + (s.x + s.y) * s.z;
}

template <int width>
void fill_leaf(const Scene& scene, std::span<const std::uint32_t> triangles,
               WideLeaf<width>& leaf) {
    leaf.triangles.fill(0);
    std::partial_sort_copy(triangles.begin(), triangles.end(), leaf.triangles.begin(),
                           leaf.triangles.end(), std::greater<>());
    for (auto& axis : leaf.corners) {
        for (auto& row : axis) row.fill(std::numeric_limits<float>::quiet_NaN());
    }
    for (std::size_t lane = 0; lane < triangles.size(); ++lane) {
        const auto corners = scene.corners_of(leaf.triangles[lane]);
        for (int corner = 0; corner < 3; ++corner) {
            leaf.corners[0][corner][lane] = corners[corner].x;
            leaf.corners[1][corner][lane] = corners[corner].y;
            leaf.corners[2][corner][lane] = corners[corner].z;
        }
    }
}

/// Folds a binary BVH into a wide one whose arrays are large enough. Siblings lie together.
template <int width>
struct Collapser {
    const Scene& scene;
    const Bvh& bvh;
    const std::stop_token& stop;
    WideBvh<width>& wide;
    std::atomic<Link> nodes_used = 1;
    std::atomic<Link> leaves_used = 0;

    void fill_node(WideNode<width>& node, const BvhNode& top) {
        std::array<const BvhNode*, width> children{&top};
        const int count = open_largest(children);
        const auto leaf_count = static_cast<Link>(std::count_if(
            children.begin(), children.begin() + count, std::mem_fn(&BvhNode::is_leaf)));
        Link next_leaf = leaves_used.fetch_add(leaf_count) | leaf_flag;
        Link next_node = nodes_used.fetch_add(count - leaf_count);

        node = {};
        node.links.fill(leaf_flag);
        for (auto& row : node.half_extent) row.fill(-1e20F);
        for (int i = 0; i < count; ++i) {
            const glm::vec3 centre = children[i]->centre();
            const glm::vec3 half_extent = children[i]->padded_half_extent();
            for (int axis = 0; axis < 3; ++axis) {
                node.centre[axis][i] = centre[axis];
                node.half_extent[axis][i] = half_extent[axis];
            }
            node.links[i] = children[i]->is_leaf() ? next_leaf++ : next_node++;
        }
        for (int i = 0; i < count; ++i) {
            if (!children[i]->is_leaf()) continue;
            for (const std::uint32_t triangle : bvh.triangles_of(*children[i]))
                __builtin_prefetch(&scene.faces[triangle]);
        }
        const auto fill_child = [&](int i) {
            if (children[i]->is_leaf()) {
                fill_leaf(scene, bvh.triangles_of(*children[i]),
                          wide.leaves[node.links[i] & ~leaf_flag]);
            } else {
                fill_node(wide.nodes[node.links[i]], *children[i]);
            }
        };
        if (leaf_count < static_cast<Link>(count) / 2) {
            throw_if_stopped(stop);
            tbb::parallel_for(0, count, fill_child);
        } else {
            for (int i = 0; i < count; ++i) fill_child(i);
        }
    }

    /// Replaces the largest inner child by its two children while there is room. Returns the count.
    int open_largest(std::array<const BvhNode*, width>& children) const {
        const auto worth = [](const BvhNode* node) {
            return node->is_leaf() ? -1 : area_of(*node);
        };
        std::array<float, width> worths{worth(children[0])};
        int count = 1;
        for (; count < width; ++count) {
            const auto best =
                std::max_element(worths.begin(), worths.begin() + count) - worths.begin();
            if (children[best]->is_leaf()) break;
            children[best] = &bvh.nodes[children[best]->first];
            children[count] = children[best] + 1;
            worths[best] = worth(children[best]);
            worths[count] = worth(children[count]);
        }
        return count;
    }
};

}  // namespace

template <int width>
WideBvh<width>::WideBvh(const Scene& scene, const std::stop_token& stop)
    : half_extent(scene.profile.half_extent) {
    const Bvh bvh =
        build_bvh(scene, {.block = width, .max_leaf = width, .least_overlap = 1e-4F}, stop);
    // Memory that is never touched costs nothing, so both arrays start at the most that can be
    // needed.
    leaves.resize(bvh.nodes.size() / 2 + 1);
    nodes.resize(leaves.size() * 3 / 4 + 1);  // A node is full, or has two leaves or more.
    Collapser<width> collapser{scene, bvh, stop, *this};
    collapser.fill_node(nodes[0], bvh.nodes[0]);
    nodes.resize(collapser.nodes_used);
    leaves.resize(collapser.leaves_used);
}

template struct WideBvh<4>;
template struct WideBvh<8>;
template struct WideBvh<16>;

}  // namespace twinray::cpu
