#pragma once

#include "core/shading/section.hpp"
#include "gpu/checkpoint.hpp"
#include "gpu/kernels/intersect.cuh"
#include "gpu/kernels/observers.cuh"
#include "gpu/kernels/warp.cuh"

namespace twinray::gpu {

/// What a tracer is compiled for. Each can do all that those before it can, with more registers.
enum class Traversal {
    flat,
    filtered,
    instanced,
    /// From checkpoints, and through a section.
    resumable,
};

/// The integrator's Tracer in a CUDA thread: one ray, down a binary BVH.
template <Traversal traversal, class Observer = Unobserved>
class ThreadTracer {
public:
    using Float = float;
    static constexpr int groups = 1;

    __device__ ThreadTracer(const BvhView& bvh, const FrameParams& frame, Checkpoint* checkpoint,
                            Observer observer = {})
        : bvh_(bvh),
          frame_(frame),
          checkpoint_(checkpoint),
          frontier_(has_checkpoint() ? checkpoint->frontier : 0),
          observer_(observer) {}

    [[nodiscard]] __device__ Observer& observer() { return observer_; }

    [[nodiscard]] __device__ unsigned rays_traced() const { return rays_traced_; }

    /// Whether some ray of the warp was cut short, so that its pixels mean nothing yet.
    [[nodiscard]] __device__ bool is_suspended() const {
        return __any_sync(whole_warp, turns_left_ < 0) != 0;
    }

    /// A warp's threads go from ray to ray together, which keeps them in step.
    __device__ static bool any_live(const std::array<Ray<float>, 1>& rays) {
        return __any_sync(whole_warp, rays[0].live) != 0;
    }

    template <Query query>
    __device__ __forceinline__ void trace(const std::array<Ray<float>, 1>& rays,
                                          std::array<Hit<float>, 1>& hits, Sight sight) {
        if constexpr (traversal == Traversal::resumable) {
            trace_section<query>(
                frame_, rays, hits, sight, [this](auto&&... asked) __attribute__((always_inline)) {
                    trace_whole<query>(asked...);
                });
        } else {
            trace_whole<query>(rays, hits, sight);
        }
    }

    /// As if there were no section.
    template <Query query>
    __device__ __forceinline__ void trace_whole(const std::array<Ray<float>, 1>& rays,
                                                std::array<Hit<float>, 1>& hits, Sight sight) {
        hits[0] = {};
        if (!rays[0].live || (has_checkpoint() && turns_left_ < 0)) return;
        const unsigned number = rays_traced_++;
        if (has_checkpoint() && recalls(number, hits[0])) return;

        BestHit best{rays[0].t_max};
        if constexpr (traversal >= Traversal::instanced) {
            walk_instances<query>(rays[0], sight, best);
        } else {
            walk_triangles<query>(bvh_.flat, rays[0], sight, frame_.tie_distance, best);
        }
        if (best.found()) {
            hits[0] = {best.t_max - frame_.tie_distance, best.u,         best.v,
                       best.rank & TriangleTag::face,    best.transform, true};
        }
        if (query == Query::cost) hits[0].distance = static_cast<float>(best.tests);
        if (has_checkpoint()) note_down(number, hits[0]);
    }

private:
    static constexpr bool filters = traversal >= Traversal::filtered;
    /// Threads that have reached a leaf wait this many nodes at most for the rest of their warp.
    static constexpr int nodes_per_turn = 6;
    /// About 25 ms of a busy multiprocessor. Only a heap of overlapping triangles takes so many.
    static constexpr int turns_per_launch = 8'000;

    enum Level { top_level, bottom_level };

    [[nodiscard]] __device__ __forceinline__ bool has_checkpoint() const {
        return traversal == Traversal::resumable && checkpoint_ != nullptr;
    }

    /// Turns count from the frontier, so that every launch gets past it.
    __device__ bool recalls(unsigned number, Hit<float>& hit) {
        if (number > frontier_) return false;
        turns_left_ = number == frontier_ ? turns_per_launch : INT32_MAX;
        if (number == frontier_ || number >= checkpoint_->hits.size()) return false;
        hit = checkpoint_->hits[number];
        return true;
    }

    __device__ void note_down(unsigned number, const Hit<float>& hit) {
        if (number < checkpoint_->hits.size()) checkpoint_->hits[number] = hit;
        if (number >= frontier_) checkpoint_->frontier = turns_left_ < 0 ? number : number + 1;
    }

    /// Calls `test(leaf)` for each leaf that the ray enters. This is between the "if-if" and
    /// "while-while" loops of Aila and Laine (2009): each turn is a few nodes and at most one leaf.
    /// An instance is much work, so all of a warp's threads reach one before any starts on it.
    template <Query query, Level level, class Test>
    __device__ __forceinline__ void walk(const PackedBlas& bvh, const Ray<float>& ray,
                                         BestHit& best, const Test& test) {
        constexpr int nodes_in_turn = level == top_level ? max_bvh_depth : nodes_per_turn;
        const Node* nodes = bvh.nodes;
        auto slabs = Slabs<float>::of(ray.origin, ray.direction);

        Link stack[stack_size];
        Link* top = stack;
        *top++ = no_link;
        Link link = bvh.root;
        unsigned frame = 0;
        if (has_checkpoint()) resume(checkpoint_->walks[level], top, link, best);

        while (link != no_link && --turns_left_ >= 0) {
#pragma unroll nodes_per_turn
            for (int i = 0; i < nodes_in_turn && link >= 0; ++i, best.tests += 2) {
                const Node node = fetch(nodes + static_cast<unsigned>(link));
                observer_.test_node(node, slabs, best.t_max);
                link = descend<query>(node, slabs, best.t_max, top);
            }
            if (Leaf::is(link)) {
                test(Leaf::of(link));
                if (level == top_level && turns_left_ < 0) break;
                if (query == Query::any_hit && best.found()) return;
                link = *--top;
            } else if (level == bottom_level && FrameChange::is(link)) {
                const FrameChange change = FrameChange::of(link);
                const Frame axes = fetch(bvh.frames + (frame = change.frame));
                slabs = Slabs<float>::of(axes.rotation * ray.origin, axes.rotation * ray.direction);
                observer_.change_axes(axes.rotation);
                if (change.enters) {
                    *top++ = axes.way_back;
                    link = axes.root;
                } else {
                    link = *--top;
                }
            }
        }
        if (has_checkpoint()) suspend(checkpoint_->walks[level], top, link, frame, best);
    }

    __device__ __forceinline__ void resume(SuspendedWalk& saved, Link*& top, Link& link,
                                           BestHit& best) const {
        if (rays_traced_ != frontier_ + 1 || saved.depth == 0) return;
        best = saved.best;
        while (saved.depth > 0) *top++ = saved.stack[--saved.depth];
        link = *--top;
    }

    /// Saves a walk, unless it is finished.
    __device__ __forceinline__ static void suspend(SuspendedWalk& saved, Link* top, Link link,
                                                   unsigned frame, const BestHit& best) {
        if (link == no_link) return;
        *top++ = link;
        if (frame != 0) *top++ = FrameChange{frame, false}.link();
        saved.best = best;
        while ((link = *--top) != no_link) saved.stack[saved.depth++] = link;
    }

    template <Query query>
    __device__ __forceinline__ void walk_instances(const Ray<float>& ray, Sight sight,
                                                   BestHit& best) {
        walk<query, top_level>(
            {bvh_.tlas, nullptr, nullptr, bvh_.tlas_root}, ray, best, [&](Leaf leaf) {
                const Instance& instance = bvh_.instances[leaf.first];
                Ray<float> local = ray;
                local.t_max = best.t_max;
                const auto to_scene = enter_instance(local, frame_.scene.transforms, instance);
                if (!local.live) return;

                const float tie = frame_.tie_within(instance.transform);
                BestHit inner{local.t_max};
                observer_.change_instance(instance.transform);
                walk_triangles<query>(instance.blas, local, sight, tie, inner);
                observer_.change_instance(0);
                if (turns_left_ < 0) return;
                best.tests += inner.tests;
                const float distance = to_scene(inner.t_max - tie);
                if (inner.found() &&
                    replaces(distance, inner.rank, best.t_max, best.rank, frame_.tie_distance)) {
                    best = {distance + frame_.tie_distance,
                            inner.u,
                            inner.v,
                            inner.rank,
                            instance.transform,
                            best.tests};
                }
            });
    }

    template <Query query>
    __device__ __forceinline__ void walk_triangles(const PackedBlas& blas, const Ray<float>& ray,
                                                   Sight sight, float tie, BestHit& best) {
        const auto consider = [&](const Candidate<float>& hit) {
            if (query == Query::any_hit && !filters) return void(best.rank = hit.tag);
            const std::uint32_t rank = rank_of<float>(
                hit.tag, filters ? frame_.rank_bits() : TriangleTag::face, hit.front);
            if (query != Query::any_hit &&
                !replaces(hit.distance, rank, best.t_max, best.rank, tie))
                return;
            if (filters && frame_.filters_hits() &&
                !filter_hits<float>(frame_, hit, ray.passed, sight, true))
                return;
            best = {hit.distance + tie, hit.u, hit.v, rank, 0, best.tests};
        };
        const TriangleRay line(ray);
        const TrianglePair* pairs = blas.pairs;
        walk<query, bottom_level>(blas, ray, best, [&](Leaf leaf) {
            observer_.start_leaf();
#pragma unroll 1
            for (unsigned i = leaf.first; i != leaf.first + leaf.count; ++i, best.tests += 2) {
                line.test(pairs[i], best.t_max, consider);
                observer_.test_pair(pairs[i], best);
            }
        });
    }

    const BvhView& bvh_;
    const FrameParams& frame_;
    /// Null in a pixel's first launch.
    Checkpoint* checkpoint_;
    unsigned frontier_;
    Observer observer_;
    int turns_left_ = turns_per_launch;
    unsigned rays_traced_ = 0;
};

}  // namespace twinray::gpu
