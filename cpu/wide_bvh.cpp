#include "cpu/wide_bvh.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <numeric>

#include "core/bvh/box.hpp"
#include "core/bvh/bvh.hpp"
#include "core/bvh/triangle_tag.hpp"
#include "core/cancel.hpp"

namespace twinray::cpu {
namespace {

float area_of(const BvhNode& node) {
    const glm::vec3 s = node.high - node.low;
    return s.x * s.y + (s.x + s.y) * s.z;
}

template <int width>
void set_box(WideNode<width>& node, int child, const PaddedBox& box) {
    for (int axis = 0; axis < 3; ++axis) {
        node.centre[axis][child] = box.centre[axis];
        node.half_extent[axis][child] = box.half_extent[axis];
    }
}

template <int width>
WideNode<width> childless_node() {
    WideNode<width> node{};
    node.links.fill(leaf_flag);
    for (auto& row : node.half_extent) row.fill(-1e20F);
    return node;
}

template <int width>
void set_corners(WideLeaf<width>& leaf, std::size_t lane, const std::array<glm::vec3, 3>& corners) {
    for (int corner = 0; corner < 3; ++corner) {
        leaf.corners[0][corner][lane] = corners[corner].x;
        leaf.corners[1][corner][lane] = corners[corner].y;
        leaf.corners[2][corner][lane] = corners[corner].z;
    }
}

template <int width>
void fill_leaf(const Scene& scene, std::span<const std::uint32_t> faces, WideLeaf<width>& leaf) {
    leaf.tags.fill(no_triangle);
    for (auto& axis : leaf.corners) {
        for (auto& row : axis) row.fill(std::numeric_limits<float>::quiet_NaN());
    }
    for (const std::uint32_t face : faces) __builtin_prefetch(&scene.faces[face]);
    for (std::size_t lane = 0; lane < faces.size(); ++lane) {
        leaf.tags[lane] = TriangleTag::of(scene, faces[lane]);
        set_corners(leaf, lane, scene.corners_of(faces[lane]));
    }
}

/// Room for the wide nodes of a BVH: each is full, or has two leaves or more. An oriented
/// subtree is a leaf of one BVH and the root of another.
std::size_t most_nodes(std::size_t leaves, std::size_t oriented = 0) {
    return (leaves + oriented) * 3 / 4 + oriented + 1;
}

/// Folds binary BVHs into wide nodes, for which there is room. Siblings lie together.
template <int width>
struct Collapser {
    BigArray<WideNode<width>>& nodes;
    std::atomic<Link> nodes_used;
    glm::mat3* frames = nullptr;
    std::stop_token stop = {};
    std::atomic<Link> leaves_used = 0;

    /// `make_leaf(primitives, number)` returns a leaf's index, and may use the fresh number for it.
    template <class MakeLeaf>
    void fill_node(WideNode<width>& node, const Bvh& bvh, const BvhNode& top,
                   const MakeLeaf& make_leaf) {
        std::array<const BvhNode*, width> children{&top};
        const int count = open_largest(bvh, children);
        const auto leaf_count = static_cast<Link>(std::count_if(
            children.begin(), children.begin() + count, std::mem_fn(&BvhNode::is_leaf)));
        Link next_leaf = leaves_used.fetch_add(leaf_count);
        Link next_node = nodes_used.fetch_add(count - leaf_count);

        node = childless_node<width>();
        for (int i = 0; i < count; ++i) {
            set_box(node, i, children[i]->padded());
            node.links[i] = children[i]->is_leaf() ? next_leaf++ : next_node++;
        }

        const auto fill_child = [&](int i) {
            Link& link = node.links[i];
            if (children[i]->is_leaf()) {
                link = make_leaf(bvh.primitives_of(*children[i]), link) | leaf_flag;
            } else if (children[i]->is_oriented()) {
                frames[link] = bvh.frames[children[i]->frame()];
                fill_node(nodes[link], bvh, bvh.nodes[children[i]->first], make_leaf);
                link |= oriented_flag;
            } else {
                fill_node(nodes[link], bvh, *children[i], make_leaf);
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
    static int open_largest(const Bvh& bvh, std::array<const BvhNode*, width>& children) {
        const auto worth = [](const BvhNode* node) {
            return node->is_leaf() || node->is_oriented() ? -1 : area_of(*node);
        };
        std::array<float, width> worths{worth(children[0])};
        int count = 1;
        for (; count < width; ++count) {
            const auto best =
                std::max_element(worths.begin(), worths.begin() + count) - worths.begin();
            if (worths[best] < 0) break;
            children[best] = &bvh.nodes[children[best]->first];
            children[count] = children[best] + 1;
            worths[best] = worth(children[best]);
            worths[count] = worth(children[count]);
        }
        return count;
    }
};

template <int width>
struct Refitter {
    const DeformedArrays& arrays;
    WideNode<width>* nodes;
    WideLeaf<width>* leaves;

    [[nodiscard]] bvh::Box refit_leaf(WideLeaf<width>& leaf) const {
        auto box = bvh::Box::empty();
        for (int lane = 0; lane < width && leaf.tags[lane] != no_triangle; ++lane) {
            const auto corners = arrays.pose_face(leaf.tags[lane] & TriangleTag::face);
            set_corners(leaf, lane, corners);
            for (const glm::vec3& corner : corners) box.grow(bvh::to_point(corner));
        }
        return box;
    }

    /// The top of the BVH is shared between threads, until it has fanned out into enough tasks.
    bvh::Box refit_node(WideNode<width>& node, int tasks) const {
        constexpr int enough_tasks = 128;
        const auto count = static_cast<int>(
            std::ranges::count_if(node.half_extent[0], [](float x) { return !(x < 0); }));
        std::array<bvh::Box, width> boxes;
        const auto refit_child = [&](int i) {
            const Link link = node.links[i];
            boxes[i] = (link & leaf_flag) != 0 ? refit_leaf(leaves[link & ~leaf_flag])
                                               : refit_node(nodes[link], tasks * count);
        };
        if (tasks < enough_tasks) {
            tbb::parallel_for(0, count, refit_child);
        } else {
            for (int i = 0; i < count; ++i) refit_child(i);
        }
        auto whole = bvh::Box::empty();
        for (int i = 0; i < count; ++i) {
            set_box(node, i,
                    PaddedBox::around(bvh::to_vector(boxes[i].low), bvh::to_vector(boxes[i].high)));
            whole.grow(boxes[i]);
        }
        return whole;
    }
};

}  // namespace

template <int width>
WideForest<width>::WideForest(const Scene& scene, std::span<const FaceSet> sets,
                              const std::stop_token& stop)
    : roots_(sets.size()) {
    const std::vector<Bvh> bvhs = build_bvhs(
        scene, sets,
        {.block = width, .max_leaf = width, .least_overlap = 1e-4F, .fewest_oriented = 8 * width},
        stop);
    // Memory that is never touched costs nothing, so the arrays start at the most that can be
    // needed.
    std::size_t most_leaves = 0;
    std::size_t oriented = 0;
    for (const Bvh& bvh : bvhs) {
        most_leaves += bvh.nodes.size() / 2 + 1;
        oriented += bvh.frames.size();
    }
    leaves_.resize(most_leaves);
    nodes_.resize(most_nodes(most_leaves, oriented) + roots_);
    if (oriented > 0) frames_.resize(nodes_.size());

    Collapser<width> collapser{nodes_, static_cast<Link>(roots_), frames_.data(), stop};
    tbb::parallel_for(std::size_t{0}, roots_, [&](std::size_t i) {
        collapser.fill_node(nodes_[i], bvhs[i], bvhs[i].nodes[0], [&](auto faces, Link number) {
            fill_leaf(scene, faces, leaves_[number]);
            return number;
        });
    });
    nodes_.resize(collapser.nodes_used);
    if (oriented > 0) frames_.resize(nodes_.size());
    leaves_.resize(collapser.leaves_used);
}

template <int width>
void WideForest<width>::refit(const DeformedArrays& arrays) {
    const Refitter<width> refitter{arrays, nodes_.data(), leaves_.data()};
    tbb::parallel_for(std::size_t{0}, roots_,
                      [&](std::size_t i) { refitter.refit_node(nodes_[i], 1); });
}

template <int width>
BigArray<WideNode<width>> build_tlas(std::span<const Bounds> boxes) {
    BigArray<WideNode<width>> nodes(most_nodes(boxes.size()));
    nodes[0] = childless_node<width>();
    if (boxes.empty()) return nodes;
    const Bvh bvh = build_bvh(boxes);
    Collapser<width> collapser{nodes, 1};
    collapser.fill_node(nodes[0], bvh, bvh.nodes[0],
                        [](auto box, Link /*number*/) { return box[0]; });
    nodes.resize(collapser.nodes_used);
    return nodes;
}

template <int width>
BigArray<WideLeaf<width>> pack_full_leaves(const Scene& scene, std::size_t faces) {
    std::vector<std::uint32_t> numbers(faces);
    std::iota(numbers.begin(), numbers.end(), 0);
    BigArray<WideLeaf<width>> leaves((faces + width - 1) / width);
    for (std::size_t first = 0; first < faces; first += width) {
        fill_leaf(scene,
                  std::span(numbers).subspan(first, std::min<std::size_t>(width, faces - first)),
                  leaves[first / width]);
    }
    return leaves;
}

template class WideForest<4>;
template class WideForest<8>;
template class WideForest<16>;
template BigArray<WideNode<4>> build_tlas(std::span<const Bounds>);
template BigArray<WideNode<8>> build_tlas(std::span<const Bounds>);
template BigArray<WideNode<16>> build_tlas(std::span<const Bounds>);
template BigArray<WideLeaf<4>> pack_full_leaves(const Scene&, std::size_t);
template BigArray<WideLeaf<8>> pack_full_leaves(const Scene&, std::size_t);
template BigArray<WideLeaf<16>> pack_full_leaves(const Scene&, std::size_t);

}  // namespace twinray::cpu
