#include "gpu/packed_bvh.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "core/cancel.hpp"

namespace twinray::gpu {
namespace {

constexpr SahCosts costs{.block = 1, .max_leaf = Leaf::longest, .node = 1.5F, .fewest_oriented = 8};

/// Lays a BVH's nodes out in depth-first order, and returns its root's link.
/// `leaf_link(primitives)` stands in for each leaf.
template <class LeafLink>
Link add_nodes(const Bvh& bvh, const BvhNode& top, unsigned frame, PackedBvhs& packed,
               const LeafLink& leaf_link) {
    if (top.is_leaf()) return leaf_link(bvh.primitives_of(top));
    if (top.is_oriented()) {
        if (packed.frames.empty()) packed.frames.push_back({glm::mat3(1), no_link, no_link});
        const auto inner = static_cast<unsigned>(packed.frames.size());
        packed.frames.push_back(
            {bvh.frames[top.frame()], no_link, FrameChange{frame, false}.link()});
        const Link root = add_nodes(bvh, bvh.nodes[top.first], inner, packed, leaf_link);
        packed.frames[inner].root = root;
        return FrameChange{inner, true}.link();
    }
    const auto link = static_cast<Link>(packed.nodes.size());
    packed.nodes.emplace_back();
    Node node{};
    for (const int child : {0, 1}) {
        node.boxes[child] = bvh.nodes[top.first + child].padded();
        node.links[child] = add_nodes(bvh, bvh.nodes[top.first + child], frame, packed, leaf_link);
    }
    packed.nodes[link] = node;
    return link;
}

/// Pairs a leaf's triangles where they share an edge, and returns how many pairs it has written.
/// Corners that can move apart must be one vertex.
unsigned pair_up(const Scene& scene, std::span<const std::uint32_t> faces, TrianglePair* pairs) {
    unsigned count = 0;
    unsigned taken = 0;
    for (unsigned a = 0; a < faces.size(); ++a) {
        if ((taken >> a & 1) != 0) continue;
        const Corners first = scene.corners_of(faces[a]);
        const bool moves = faces[a] - scene.deformed_faces.first < scene.deformed_faces.count;
        TrianglePair& pair = pairs[count++] =
            TrianglePair::lone(TriangleTag::of(scene, faces[a]), first);
        for (unsigned b = a + 1; b < faces.size(); ++b) {
            const Corners second = scene.corners_of(faces[b]);
            const auto same = [&](int i, int j) {
                return moves ? scene.faces[faces[a]].corners[i] == scene.faces[faces[b]].corners[j]
                             : first[i] == second[j];
            };
            if ((taken >> b & 1) != 0 ||
                !pair.join(first, TriangleTag::of(scene, faces[b]), second, same))
                continue;
            taken |= 1U << b;
            break;
        }
    }
    return count;
}

}  // namespace

PackedBvhs pack_bvhs(const Scene& scene, std::span<const FaceSet> sets,
                     const std::stop_token& stop) {
    const std::vector<Bvh> bvhs = build_bvhs(scene, sets, costs, stop);
    std::size_t most_nodes = 0;
    for (const Bvh& bvh : bvhs) most_nodes += bvh.nodes.size() / 2 + 1;
    PackedBvhs packed;
    packed.nodes.reserve(most_nodes);

    // Until their pairs are counted, leaves are linked by their numbers.
    BigArray<std::span<const std::uint32_t>> leaves;
    leaves.reserve(most_nodes + bvhs.size());
    const auto number_leaf = [&](std::span<const std::uint32_t> faces) {
        throw_if_stopped(stop);
        leaves.push_back(faces);
        return Leaf{static_cast<unsigned>(leaves.size() - 1), 1}.link();
    };
    for (const Bvh& bvh : bvhs) {
        Link root = add_nodes(bvh, bvh.nodes[0], 0, packed, number_leaf);
        if (root < 0) {
            // A root that is no node gets a box, beside a child that is absent.
            Node node{};
            node.boxes[0] = bvh.nodes[0].padded();
            node.boxes[1] = {glm::vec3(0), glm::vec3(-1e20F)};
            node.links = {root, no_link};
            root = static_cast<Link>(packed.nodes.size());
            packed.nodes.push_back(node);
        }
        packed.roots.push_back(root);
    }

    BigArray<unsigned> starts(leaves.size() + 1);
    starts[0] = 0;
    tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t i) {
        std::array<TrianglePair, Leaf::longest> pairs;
        starts[i + 1] = pair_up(scene, leaves[i], pairs.data());
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    throw_if_stopped(stop);
    packed.pairs.resize(starts.back());
    tbb::parallel_for(std::size_t{0}, leaves.size(),
                      [&](std::size_t i) { pair_up(scene, leaves[i], &packed.pairs[starts[i]]); });

    const auto relink = [&](Link& link) {
        if (!Leaf::is(link)) return;
        const unsigned leaf = Leaf::of(link).first;
        link = Leaf{starts[leaf], starts[leaf + 1] - starts[leaf]}.link();
    };
    tbb::parallel_for(std::size_t{0}, packed.nodes.size(),
                      [&](std::size_t i) { std::ranges::for_each(packed.nodes[i].links, relink); });
    for (Frame& frame : packed.frames) relink(frame.root);
    return packed;
}

std::vector<TrianglePair> pair_first_faces(const Scene& scene, std::size_t faces) {
    std::vector<std::uint32_t> numbers(faces);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::vector<TrianglePair> pairs(faces);
    std::size_t count = 0;
    for (std::size_t first = 0; first < faces; first += Leaf::longest) {
        const std::size_t length = std::min<std::size_t>(Leaf::longest, faces - first);
        count += pair_up(scene, std::span(numbers).subspan(first, length), &pairs[count]);
    }
    pairs.resize(count);
    return pairs;
}

PackedBvhs pack_tlas(std::span<const Bounds> boxes) {
    PackedBvhs packed{.nodes = {}, .pairs = {}, .frames = {}, .roots = {no_link}};
    if (boxes.empty()) return packed;
    const Bvh bvh = build_bvh(boxes);
    packed.nodes.reserve(boxes.size());
    packed.roots[0] = add_nodes(bvh, bvh.nodes[0], 0, packed, [](auto box) {
        return Leaf{box[0], 1}.link();
    });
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
