#include "gpu/packed_tree.hpp"

#include <tbb/parallel_for.h>

#include "core/cancel.hpp"
#include "core/tree/tree.hpp"

namespace twinray::gpu {
namespace {

/// Lays nodes and triangles out in depth-first order.
struct Packer {
    const Tree& tree;
    const std::stop_token& stop;
    BigArray<Node>& nodes;
    BigArray<std::uint32_t> tags = {};

    Link add_node(const TreeNode& left, const TreeNode& right) {
        const auto link = static_cast<Link>(nodes.size());
        throw_if_stopped(stop);
        nodes.emplace_back();
        const Node node{{{{left.centre(), left.padded_half_extent()},
                          {right.centre(), right.padded_half_extent()}}},
                        {add(left), add(right)}};
        nodes[link] = node;
        return link;
    }

    Link add(const TreeNode& node) {
        if (!node.is_leaf()) return add_node(tree.nodes[node.first], tree.nodes[node.first + 1]);
        const auto first = static_cast<Link>(tags.size());
        const auto triangles = tree.triangles_of(node);
        tags.insert(tags.end(), triangles.begin(), triangles.end());
        tags.back() |= TriangleRow::last_in_leaf;
        return ~first;
    }
};

}  // namespace

PackedTree pack_tree(const Scene& scene, const std::stop_token& stop) {
    const Tree tree = build_tree(scene, {.block = 1, .max_leaf = 4, .node = 1}, stop);
    PackedTree packed;
    Packer packer{tree, stop, packed.nodes};
    packed.nodes.reserve(tree.nodes.size() / 2 + 1);
    packer.tags.reserve(tree.triangles.size());
    const TreeNode& root = tree.nodes[0];
    if (root.is_leaf()) {
        packer.add_node(root, root);
    } else {
        packer.add(root);
    }
    packed.rows.resize(3 * packer.tags.size());
    tbb::parallel_for(std::size_t{0}, packer.tags.size(), [&](std::size_t i) {
        const std::uint32_t tag = packer.tags[i];
        const auto [a, b, c] = scene.corners_of(tag & ~TriangleRow::last_in_leaf);
        for (int axis = 0; axis < 3; ++axis)
            packed.rows[3 * i + axis] = {{a[axis], b[axis], c[axis]}, tag};
    });
    return packed;
}

}  // namespace twinray::gpu
