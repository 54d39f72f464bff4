#include "cpu/wide_tree.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>

#include "core/tree/tree.hpp"

namespace twinray::cpu {
namespace {

float area_of(const TreeNode& node) {
    const glm::vec3 s = node.high - node.low;
    return s.x * s.y + (s.x + s.y) * s.z;
}

/// Folds a binary tree into wide nodes, in depth-first order, and lists its leaves.
template <int width>
struct Collapser {
    const Tree& tree;
    BigArray<WideNode<width>>& nodes;
    std::vector<const TreeNode*> leaves = {};

    Link add_node(const TreeNode& top) {
        std::array<const TreeNode*, width> children{&top};
        const int count = open_largest(children);
        const auto link = static_cast<Link>(nodes.size());
        nodes.emplace_back();
        WideNode<width> node{};
        for (auto& row : node.half_extent) row.fill(-1e20F);
        for (int i = 0; i < count; ++i) {
            const glm::vec3 centre = children[i]->centre();
            const glm::vec3 half_extent = children[i]->padded_half_extent();
            for (int axis = 0; axis < 3; ++axis) {
                node.centre[axis][i] = centre[axis];
                node.half_extent[axis][i] = half_extent[axis];
            }
            node.links[i] =
                children[i]->is_leaf() ? add_leaf(*children[i]) : add_node(*children[i]);
        }
        nodes[link] = node;
        return link;
    }

    Link add_leaf(const TreeNode& leaf) {
        leaves.push_back(&leaf);
        return static_cast<Link>(leaves.size() - 1) | leaf_flag;
    }

    /// Replaces the largest inner child by its two children while there is room. Returns the count.
    int open_largest(std::array<const TreeNode*, width>& children) const {
        const auto worth = [](const TreeNode* node) {
            return node->is_leaf() ? -1 : area_of(*node);
        };
        std::array<float, width> worths{worth(children[0])};
        int count = 1;
        for (; count < width; ++count) {
            const auto best =
                std::max_element(worths.begin(), worths.begin() + count) - worths.begin();
            if (children[best]->is_leaf()) break;
            children[best] = &tree.nodes[children[best]->first];
            children[count] = children[best] + 1;
            worths[best] = worth(children[best]);
            worths[count] = worth(children[count]);
        }
        return count;
    }
};

template <int width>
void fill_leaf(const Scene& scene, std::span<const std::uint32_t> triangles,
               WideLeaf<width>& leaf) {
    leaf.triangles.fill(0);
    std::partial_sort_copy(triangles.begin(), triangles.end(), leaf.triangles.begin(), leaf.triangles.end(), std::greater<>());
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

}  // namespace

template <int width>
WideTree<width>::WideTree(const Scene& scene, const std::stop_token& stop)
    : half_extent(scene.half_extent) {
    const Tree tree = build_tree(scene, {.block = width, .max_leaf = width}, stop);
    Collapser<width> collapser{tree, nodes};
    collapser.add_node(tree.nodes[0]);
    leaves.resize(collapser.leaves.size());
    tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t i) {
        fill_leaf(scene, tree.triangles_of(*collapser.leaves[i]), leaves[i]);
    });
}

template struct WideTree<4>;
template struct WideTree<8>;
template struct WideTree<16>;

}  // namespace twinray::cpu
