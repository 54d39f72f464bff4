#include "gpu/packed_bvh.hpp"

#include <tbb/parallel_for.h>

#include "core/bvh/bvh.hpp"
#include "core/cancel.hpp"

namespace twinray::gpu {
namespace {

/// Lays nodes and triangles out in depth-first order.
struct Packer {
    const Bvh& bvh;
    const std::stop_token& stop;
    BigArray<Node>& nodes;
    BigArray<std::uint32_t> tags = {};

    Link add_node(const BvhNode& left, const BvhNode& right) {
        const auto link = static_cast<Link>(nodes.size());
        throw_if_stopped(stop);
        nodes.emplace_back();
        const Node node{{{{left.centre(), left.padded_half_extent()},
                          {right.centre(), right.padded_half_extent()}}},
                        {add(left), add(right)}};
        nodes[link] = node;
        return link;
    }

    Link add(const BvhNode& node) {
        if (!node.is_leaf()) return add_node(bvh.nodes[node.first], bvh.nodes[node.first + 1]);
        const auto first = static_cast<Link>(tags.size());
        const auto triangles = bvh.triangles_of(node);
        tags.insert(tags.end(), triangles.begin(), triangles.end());
        tags.back() |= TriangleRow::last_in_leaf;
        return ~first;
    }
};

}  // namespace

PackedBvh pack_bvh(const Scene& scene, const std::stop_token& stop) {
    const Bvh bvh = build_bvh(scene, {.block = 1, .max_leaf = 4, .node = 1}, stop);
    PackedBvh packed;
    Packer packer{bvh, stop, packed.nodes};
    packed.nodes.reserve(bvh.nodes.size() / 2 + 1);
    packer.tags.reserve(bvh.triangles.size());
    const BvhNode& root = bvh.nodes[0];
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
