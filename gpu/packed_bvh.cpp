#include "gpu/packed_bvh.hpp"

#include <tbb/parallel_for.h>

#include "core/bvh/bvh.hpp"
#include "core/bvh/triangle_tag.hpp"
#include "core/cancel.hpp"

namespace twinray::gpu {
namespace {

/// Lays a BVH's nodes out in depth-first order, and returns its root's link. `add_leaf(primitives)`
/// gives a leaf's index.
template <class AddLeaf>
Link add_nodes(const Bvh& bvh, const BvhNode& top, BigArray<Node>& nodes, const AddLeaf& add_leaf) {
    if (top.is_leaf()) return ~add_leaf(bvh.primitives_of(top));
    const auto link = static_cast<Link>(nodes.size());
    nodes.emplace_back();
    const BvhNode& left = bvh.nodes[top.first];
    const BvhNode& right = bvh.nodes[top.first + 1];
    const Node node{
        {left.padded(), right.padded()},
        {add_nodes(bvh, left, nodes, add_leaf), add_nodes(bvh, right, nodes, add_leaf)}};
    nodes[link] = node;
    return link;
}

}  // namespace

PackedBvhs pack_bvhs(const Scene& scene, std::span<const FaceSet> sets,
                     const std::stop_token& stop) {
    const std::vector<Bvh> bvhs =
        build_bvhs(scene, sets, {.block = 1, .max_leaf = 4, .node = 1}, stop);
    std::size_t most_nodes = 0;
    std::size_t most_faces = 0;
    for (const Bvh& bvh : bvhs) {
        most_nodes += bvh.nodes.size() / 2 + 1;
        most_faces += bvh.primitives.size();
    }
    PackedBvhs packed;
    BigArray<std::uint32_t> faces;
    packed.nodes.reserve(most_nodes);
    faces.reserve(most_faces);
    const auto add_leaf = [&](std::span<const std::uint32_t> primitives) {
        throw_if_stopped(stop);
        faces.insert(faces.end(), primitives.begin(), primitives.end());
        faces.back() |= TriangleRow::last_in_leaf;
        return static_cast<Link>(faces.size() - primitives.size());
    };
    for (const Bvh& bvh : bvhs) {
        Link root = add_nodes(bvh, bvh.nodes[0], packed.nodes, add_leaf);
        if (root < 0) {
            // A lone leaf gets a box, in a node whose other child is absent.
            packed.nodes.push_back(
                {{bvh.nodes[0].padded(), {glm::vec3(0), glm::vec3(-1e20F)}}, {root, no_link}});
            root = static_cast<Link>(packed.nodes.size()) - 1;
        }
        packed.roots.push_back(root);
    }

    packed.rows.resize(3 * faces.size());
    tbb::parallel_for(std::size_t{0}, faces.size(), [&](std::size_t i) {
        const std::uint32_t face = faces[i] & TriangleTag::face;
        const std::uint32_t tag = faces[i] | TriangleTag::of(scene, face);
        const auto [a, b, c] = scene.corners_of(face);
        for (int axis = 0; axis < 3; ++axis)
            packed.rows[3 * i + axis] = {{a[axis], b[axis], c[axis]}, tag};
    });
    return packed;
}

PackedBvhs pack_tlas(std::span<const Bounds> boxes) {
    PackedBvhs packed{.nodes = {}, .rows = {}, .roots = {no_link}};
    if (boxes.empty()) return packed;
    const Bvh bvh = build_bvh(boxes);
    packed.nodes.reserve(boxes.size());
    packed.roots[0] = add_nodes(bvh, bvh.nodes[0], packed.nodes,
                                [](auto box) { return static_cast<Link>(box[0]); });
    return packed;
}

Ancestry::Ancestry(std::span<const Node> nodes) : parents(nodes.size(), -1) {
    for (BoxPlace place = 0; place < static_cast<BoxPlace>(2 * nodes.size()); ++place) {
        const Link link = nodes[place / 2].links[place % 2];
        if (link >= 0) parents[link] = place;
        if (link < 0 && link != no_link) leaves.push_back(place);
    }
}

}  // namespace twinray::gpu
