#include "core/bvh/bvh.hpp"

#include <tbb/parallel_invoke.h>
#include <tbb/parallel_reduce.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <optional>

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>
#include <tuple>
#include <variant>
#include "core/bvh/orientation.hpp"
#include "core/bvh/partition.hpp"
#include "core/bvh/tolerances.hpp"
#include "core/bvh/triangle_tag.hpp"
#include "core/cancel.hpp"

namespace twinray {
namespace {

using namespace bvh;

/// Subtrees with fewer references are built by one thread.
constexpr std::size_t smallest_task = 1024;
/// Threads take nodes in runs of this many, so that they rarely meet at the counter.
constexpr std::uint32_t longest_node_run = 256;
/// A spatial split is tried only where the halves of the object split overlap by this share of
/// the node's side.
constexpr float least_overlap_depth = 0.15F;

/// Room for cut triangles. Small meshes, which have the long ones, may treble.
std::size_t spare_references(std::size_t triangles) {
    return std::min(2 * triangles, std::max<std::size_t>(triangles / 4, 400'000));
}

/// A subtree to build. Its references are in one of two buffers, and its children's go to the same
/// places in the other.
struct Subtree {
    std::size_t begin = 0;
    std::size_t count = 0;
    /// The count that it may grow to.
    std::size_t room = 0;
    int depth = 0;
    Extents extents = {};
    /// That of its axes, if they are not the geometry's.
    const glm::mat3* rotation = nullptr;
    bool just_turned = false;
};

using Children = std::array<Subtree, 2>;

/// The same references in other axes.
struct Oriented {
    Subtree child;
    std::uint32_t frame;
};

/// What becomes of a subtree: a leaf, an inner node or an oriented one.
using Division = std::variant<std::monostate, Children, Oriented>;

/// The nodes that one thread has taken and not yet used, alone on its cache line.
struct alignas(64) NodeRun {
    std::uint32_t next = 0;
    std::uint32_t end = 0;
};

class Builder {
public:
    /// Without a scene, primitives are never cut or dropped.
    Builder(const Scene* scene, const SahCosts& costs, std::stop_token stop)
        : scene_(scene), costs_(costs), stop_(std::move(stop)) {}

    /// `reference_to(i)` gives each of `count` primitives.
    template <class ReferenceTo>
    Bvh build(std::size_t count, const ReferenceTo& reference_to) && {
        Subtree root{.count = count,
                     .room = count + (scene_ != nullptr ? spare_references(count) : 0)};
        for (auto& buffer : buffers_) buffer.resize(root.room);
        node_runs_.resize(tbb::this_task_arena::max_concurrency());
        node_run_ = count < smallest_task ? 2 : longest_node_run;
        bvh_.nodes.resize((costs_.fewest_oriented > 0 ? 4 : 2) * root.room +
                          node_runs_.size() * node_run_);
        bvh_.primitives.resize(root.room);

        const auto refer = [&](auto range, Extents extents) {
            for (std::size_t i = range.begin(); i != range.end(); ++i) {
                extents.grow(buffers_[0][i] = reference_to(i));
            }
            return extents;
        };
        const auto merge = [](Extents a, const Extents& b) {
            a.grow(b);
            return a;
        };
        root.extents = tbb::parallel_reduce(
            tbb::blocked_range<std::size_t>(0, count, smallest_task), Extents(), refer, merge);
        scene_area_ = root.extents.bounds.area();
        build_node(bvh_.nodes[0], root);
        bvh_.nodes.resize(nodes_taken_);
        bvh_.frames.assign(frames_.begin(), frames_.end());
        return std::move(bvh_);
    }

private:
    [[nodiscard]] std::span<Reference> references_of(const Subtree& subtree) {
        return {&buffers_[subtree.depth % 2][subtree.begin], subtree.count};
    }

    void build_node(BvhNode& node, Subtree subtree) {
        node.low = to_vector(subtree.extents.bounds.low);
        node.high = to_vector(subtree.extents.bounds.high);
        const Division division = divide(subtree);
        if (const auto* oriented = std::get_if<Oriented>(&division)) {
            node.count = BvhNode::oriented + oriented->frame;
            node.first = take_node_pair();
            return build_node(bvh_.nodes[node.first], oriented->child);
        }
        const auto* children = std::get_if<Children>(&division);
        if (children == nullptr) return make_leaf(node, subtree);
        node.count = 0;
        node.first = take_node_pair();
        const auto left = [&] { build_node(bvh_.nodes[node.first], (*children)[0]); };
        const auto right = [&] { build_node(bvh_.nodes[node.first + 1], (*children)[1]); };
        if (subtree.count >= smallest_task) {
            throw_if_stopped(stop_);
            tbb::parallel_invoke(left, right);
        } else {
            left();
            right();
        }
    }

    void make_leaf(BvhNode& node, const Subtree& subtree) {
        node.first = static_cast<std::uint32_t>(subtree.begin);
        node.count = static_cast<std::uint32_t>(subtree.count);
        const auto references = references_of(subtree);
        std::transform(references.begin(), references.end(), &bvh_.primitives[subtree.begin],
                       [](const Reference& reference) { return reference.primitive(); });
    }

    std::uint32_t take_node_pair() {
        auto& [next, end] = node_runs_[tbb::this_task_arena::current_thread_index()];
        if (next == end) {
            next = nodes_taken_.fetch_add(node_run_);
            end = next + node_run_;
        }
        return std::exchange(next, next + 2);
    }

    Division divide(Subtree& subtree) {
        if (subtree.count <= costs_.block) return {};
        const Split split =
            find_object_split(references_of(subtree), subtree.extents.centres, costs_.block);
        if (scene_ != nullptr && !split.exists() && subtree.count > costs_.max_leaf) {
            drop_identical_triangles(subtree);
        }

        const float leaf_cost =
            static_cast<float>(subtree.count) / static_cast<float>(costs_.block);
        if (subtree.count <= costs_.max_leaf &&
            (leaf_cost - costs_.node) * subtree.extents.bounds.area() <= split.cost) {
            return {};
        }
        const bool too_deep =
            subtree.depth + static_cast<int>(std::bit_width(subtree.room)) >= max_bvh_depth;
        if (too_deep || !split.exists()) return divide_in_halves(subtree);
        if (worth_orienting(subtree, split)) {
            if (const Division division = divide_by_direction(subtree); division.index() != 0)
                return division;
        }
        if (worth_cutting(subtree, split)) {
            if (auto children = divide_in_space(subtree, split.cost)) return *children;
        }
        auto partition = partition_whole(references_of(subtree), [&](const Reference& reference) {
            return split.grid.reaches(reference.box.centre(), split.axis, split.bin);
        });
        return place(subtree, partition, split.counts);
    }

    [[nodiscard]] bool worth_orienting(const Subtree& subtree, const Split& split) const {
        constexpr float least_shared_area = 0.15F;
        return scene_ != nullptr && costs_.fewest_oriented > 0 &&
               subtree.count >= costs_.fewest_oriented && !subtree.just_turned &&
               overlap(split.bounds[0], split.bounds[1]).area() >
                   least_shared_area * subtree.extents.bounds.area();
    }

    /// Turns the subtree's axes if that suits it as a whole, or else parts the references that it
    /// suits from the rest.
    Division divide_by_direction(const Subtree& subtree) {
        const References references = references_of(subtree);
        const float area = total_area(references);
        const TurningGain gain{
            area / (subtree.extents.bounds.area() * static_cast<float>(costs_.block)),
            subtree.count};
        if (!gain.pays_for_turning(0)) return {};
        const Triangles triangles{scene_, subtree.rotation};
        const Orientation best = find_orientation(triangles, references, area);
        if (!gain.pays_for_turning(best.left_of_all) && !gain.pays_for_parting(best.left_of_best))
            return {};

        Subtree child{subtree.begin, subtree.count, subtree.room, subtree.depth + 1};
        child.just_turned = true;
        const std::span<Reference> turned = references_of(child);
        reorient(triangles, references, best.rotation, turned.data());
        if (gain.pays_for_turning(total_area(turned) / area)) {
            const auto frame = frames_.push_back(best.rotation);
            child.rotation = &*frame;
            for (const Reference& reference : turned) child.extents.grow(reference);
            return Oriented{child, static_cast<std::uint32_t>(frame - frames_.begin())};
        }

        constexpr float most_left_of_a_gainer = 0.3F;
        std::vector<bool> gains(subtree.count);
        float saved = 0;
        for (std::size_t i = 0; i < subtree.count; ++i) {
            gains[i] = turned[i].box.area() < most_left_of_a_gainer * references[i].box.area();
            if (gains[i]) saved += references[i].box.area() - turned[i].box.area();
        }
        auto partition = partition_whole(references, [&](const Reference& reference) {
            return bool{gains[&reference - references.data()]};
        });
        const auto counts = partition.count();
        if (counts[0] == 0 || counts[1] < costs_.fewest_oriented ||
            !gain.pays_for_parting(1 - saved / area))
            return {};
        return place(subtree, partition, counts);
    }

    [[nodiscard]] bool worth_cutting(const Subtree& subtree, const Split& split) const {
        const Box shared = overlap(split.bounds[0], split.bounds[1]);
        return subtree.room > subtree.count && shared.area() > costs_.least_overlap * scene_area_ &&
               coordinates(shared.sides())[split.axis] >
                   least_overlap_depth * coordinates(subtree.extents.bounds.sides())[split.axis];
    }

    std::optional<Children> divide_in_space(const Subtree& subtree, float cost_to_beat) {
        const Split split = find_spatial_split({scene_, subtree.rotation}, references_of(subtree),
                                               subtree.extents.bounds, costs_.block);
        if (!(split.cost < cost_to_beat)) return std::nullopt;
        const float plane = split.grid.plane(split.axis, split.bin);
        Partition partition(
            references_of(subtree),
            [&](const Reference& reference) { return sides_of(split, reference); },
            [&](const Reference& reference, int side) {
                const auto [below, above] =
                    cut({scene_, subtree.rotation}, reference, split.axis, plane);
                return Reference::make(side == 0 ? below : above, reference.primitive());
            });
        const auto counts = partition.count();
        if (counts[0] == 0 || counts[1] == 0 || counts[0] + counts[1] > subtree.room)
            return std::nullopt;
        return place(subtree, partition, counts);
    }

    /// A reference across the plane still goes whole to one side, if that is cheaper than cutting
    /// it.
    static Sides sides_of(const Split& split, const Reference& reference) {
        if (!split.grid.reaches(reference.box.high, split.axis, split.bin)) return left_side;
        if (split.grid.reaches(reference.box.low, split.axis, split.bin)) return right_side;
        const auto extra_cost = [&](int side) {
            const float growth =
                merged(split.bounds[side], reference.box).area() - split.bounds[side].area();
            return growth * static_cast<float>(split.counts[side]) - split.bounds[1 - side].area();
        };
        const float left = extra_cost(0);
        const float right = extra_cost(1);
        if (std::min(left, right) >= 0) return both_sides;
        return right < left ? right_side : left_side;
    }

    Children divide_in_halves(const Subtree& subtree) {
        const std::size_t half = subtree.count / 2;
        const Reference* middle = &references_of(subtree)[half];
        auto partition =
            partition_whole(references_of(subtree),
                            [middle](const Reference& reference) { return &reference >= middle; });
        return place(subtree, partition, {half, subtree.count - half});
    }

    /// Shares the subtree's spare room between its children, and moves their references there.
    template <class AnyPartition>
    Children place(const Subtree& subtree, AnyPartition& partition,
                   std::array<std::size_t, 2> counts) {
        const std::size_t left_room = subtree.room * counts[0] / (counts[0] + counts[1]);
        Subtree left{subtree.begin, counts[0], left_room, subtree.depth + 1};
        Subtree right{subtree.begin + left_room, counts[1], subtree.room - left_room,
                      subtree.depth + 1};
        const auto extents =
            partition.write(references_of(left).data(), references_of(right).data());
        left.rotation = right.rotation = subtree.rotation;
        left.extents = extents[0];
        right.extents = extents[1];
        return {left, right};
    }

    /// Every ray would test all copies of a triangle, and only ever see the last. That is not so if
    /// they face different ways, can be seen through, or can be hidden apart.
    void drop_identical_triangles(Subtree& subtree) {
        const auto shape = [&](const Reference& reference) {
            const std::uint32_t face = reference.primitive();
            auto corners =
                std::bit_cast<std::array<std::array<float, 3>, 3>>(scene_->corners_of(face));
            std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
            const std::uint32_t tag = TriangleTag::of(*scene_, face);
            const std::uint32_t kind =
                (tag & TriangleTag::cut_out) != 0 ? tag : tag & ~TriangleTag::face;
            return std::tuple(corners, kind, scene_->baked_run_of(face));
        };
        const auto references = references_of(subtree);
        tbb::parallel_sort(references, [&](const Reference& a, const Reference& b) {
            throw_if_stopped(stop_);
            return std::pair(shape(a), b.primitive()) < std::pair(shape(b), a.primitive());
        });
        const auto same = [&](const auto& a, const auto& b) { return shape(a) == shape(b); };
        subtree.count =
            std::unique(references.begin(), references.end(), same) - references.begin();
    }

    const Scene* scene_;
    SahCosts costs_;
    std::stop_token stop_;
    float scene_area_ = 0;
    std::array<BigArray<Reference>, 2> buffers_;
    Bvh bvh_;
    tbb::concurrent_vector<glm::mat3> frames_;
    std::atomic<std::uint32_t> nodes_taken_ = 1;
    std::vector<NodeRun> node_runs_;
    std::uint32_t node_run_ = 0;
};

}  // namespace

std::size_t FaceSet::size() const {
    std::size_t faces = 0;
    for (const IndexRange& range : ranges) faces += range.count;
    return faces;
}

std::vector<Bvh> build_bvhs(const Scene& scene, std::span<const FaceSet> sets,
                            const SahCosts& costs, const std::stop_token& stop) {
    std::vector<Bvh> bvhs(sets.size());
    tbb::parallel_for(std::size_t{0}, sets.size(), [&](std::size_t number) {
        const FaceSet& set = sets[number];
        std::vector<std::uint32_t> ends;
        for (const IndexRange& range : set.ranges)
            ends.push_back(range.count + (ends.empty() ? 0 : ends.back()));
        const auto reference_to = [&](std::size_t i) {
            const std::size_t range = std::ranges::upper_bound(ends, i) - ends.begin();
            const std::uint32_t face = set.ranges[range].end() - (ends[range] - i);
            Box box = Box::empty();
            for (const glm::vec3& corner : scene.corners_of(face)) box.grow(to_point(corner));
            return Reference::make(box, face);
        };
        throw_if_stopped(stop);
        bvhs[number] =
            Builder(set.deforms ? nullptr : &scene, costs, stop).build(ends.back(), reference_to);
    });
    return bvhs;
}

Bvh build_bvh(std::span<const Bounds> boxes) {
    return Builder(nullptr, {}, {}).build(boxes.size(), [&](std::size_t i) {
        return Reference::make({to_point(boxes[i].low), to_point(boxes[i].high)}, i);
    });
}

}  // namespace twinray
