#pragma once

#include "core/bvh/bvh.hpp"
#include "core/bvh/triangle_test.hpp"
#include "core/shading/hit_filter.hpp"
#include "gpu/kernels/warp.cuh"
#include "gpu/packed_bvh.hpp"

namespace twinray::gpu {

/// The integrator's Tracer in a CUDA thread: one ray, down a binary BVH. Unless it is `general`,
/// the BVH has one level and hits need no filter.
template <bool general>
class ThreadTracer {
public:
    using Float = float;
    static constexpr int groups = 1;

    __device__ ThreadTracer(const BvhView& bvh, const FrameParams& frame)
        : bvh_(bvh), frame_(frame) {}

    [[nodiscard]] __device__ unsigned rays_traced() const { return rays_traced_; }
    /// Whether some ray was cut short, so that the launch would not outlast a watchdog.
    [[nodiscard]] __device__ bool gave_up() const { return turns_left_ <= 0; }

    /// A warp's threads go from ray to ray together, which keeps them in step.
    __device__ static bool any_live(const std::array<Ray<float>, 1>& rays) {
        return __any_sync(whole_warp, rays[0].live) != 0;
    }

    template <Query query>
    __device__ __forceinline__ void trace(const std::array<Ray<float>, 1>& rays,
                                          std::array<Hit<float>, 1>& hits, Sight sight) {
        hits[0] = {};
        if (!rays[0].live) return;
        ++rays_traced_;
        Best best{rays[0].t_max};
        if constexpr (general) {
            walk_instances<query>(rays[0], sight, best);
        } else {
            walk_triangles<query>(bvh_.flat, rays[0], sight, frame_.tie_distance, best);
        }
        if (best.found)
            hits[0] = {best.t_max - frame_.tie_distance, best.u,         best.v,
                       best.rank & TriangleTag::face,    best.transform, true};
        if (query == Query::cost) hits[0].distance = static_cast<float>(best.tests);
    }

private:
    /// Threads that have reached a leaf wait this many nodes at most for the rest of their warp.
    static constexpr int nodes_per_turn = 4;
    /// About 40 ms of a busy multiprocessor. Only a heap of overlapping triangles takes so many.
    static constexpr int max_turns = 24'000;

    /// Reads through the read-only cache, 16 bytes at a time.
    template <class T>
    __device__ __forceinline__ static T fetch(const T* from) {
        std::array<float4, sizeof(T) / sizeof(float4)> parts;
        for (std::size_t i = 0; i < parts.size(); ++i)
            parts[i] = __ldg(reinterpret_cast<const float4*>(from) + i);
        return std::bit_cast<T>(parts);
    }

    /// Distances are ordered as integers, which Hopper does three at a time: only the order of
    /// negative ones changes, and those lie behind the ray.
    struct Span {
        int enter;
        int leave;

        __device__ __forceinline__ Span(const Slabs<float>& ray, const PaddedBox& box,
                                        float t_max) {
            const auto [near, far] = ray.through(box.centre, box.half_extent);
            const auto bits = [](float x) { return __float_as_int(x); };
            enter = __vimax3_s32_relu(bits(near.x), bits(near.y), bits(near.z));
            leave = ::min(__vimin3_s32(bits(far.x), bits(far.y), bits(far.z)), bits(t_max));
        }
        [[nodiscard]] __device__ bool exists() const { return enter <= leave; }
    };

    /// A ray's best hit so far.
    struct Best {
        float t_max;
        float u = 0;
        float v = 0;
        std::uint32_t rank = 0;
        std::uint32_t transform = 0;
        bool found = false;
        int tests = 0;
    };

    /// Calls `test_leaf(index)` for each leaf that the ray enters. This is between the "if-if" and
    /// "while-while" loops of Aila and Laine (2009): each turn is a few nodes and at most one leaf.
    template <Query query, int nodes_in_turn, class TestLeaf>
    __device__ __forceinline__ void walk(const Node* nodes, Link root, const Ray<float>& ray,
                                         Best& best, const TestLeaf& test_leaf) {
        const auto slabs = Slabs<float>::of(ray.origin, ray.direction);
        Link stack[max_bvh_depth + 2];
        Link* top = stack;
        *top++ = no_link;
        for (Link link = root; link != no_link && --turns_left_ > 0;) {
#pragma unroll 4
            for (int i = 0; i < nodes_in_turn && link >= 0; ++i, best.tests += 2) {
                link = descend<query>(fetch(nodes + static_cast<unsigned>(link)), slabs, best.t_max,
                                      top);
            }
            if (link < 0 && link != no_link) {
                test_leaf(static_cast<unsigned>(~link));
                link = query == Query::any_hit && best.found ? no_link : *--top;
            }
        }
    }

    /// An instance is much work, so all of a warp's threads reach one before any starts on it.
    template <Query query>
    __device__ __forceinline__ void walk_instances(const Ray<float>& ray, Sight sight, Best& best) {
        walk<query, INT32_MAX>(bvh_.tlas, bvh_.tlas_root, ray, best, [&](unsigned index) {
            const Instance& instance = bvh_.instances[index];
            Ray<float> local = ray;
            local.t_max = best.t_max;
            const auto to_scene = enter_instance(local, frame_.scene.transforms, instance);
            if (!local.live) return;

            const float tie = frame_.tie_within(instance.transform);
            Best inner{local.t_max};
            walk_triangles<query>(instance.blas, local, sight, tie, inner);
            best.tests += inner.tests;
            const float distance = to_scene(inner.t_max - tie);
            if (inner.found &&
                replaces(distance, inner.rank, best.t_max, best.rank, frame_.tie_distance)) {
                best = {distance + frame_.tie_distance,
                        inner.u,
                        inner.v,
                        inner.rank,
                        instance.transform,
                        true,
                        best.tests};
            }
        });
    }

    /// Returns the link to visit next. A shadow ray takes the far child first: the near one most
    /// often holds only the surface that the ray leaves.
    template <Query query>
    __device__ __forceinline__ static Link descend(const Node& node, const Slabs<float>& ray,
                                                   float t_max, Link*& top) {
        const Span left(ray, node.boxes[0], t_max);
        const Span right(ray, node.boxes[1], t_max);
        const bool prefers_right =
            query == Query::any_hit ? right.enter > left.enter : right.enter < left.enter;
        const bool right_first = !left.exists() || (right.exists() && prefers_right);
        Link next = right_first ? node.links[1] : node.links[0];
        if (left.exists() && right.exists()) *top++ = right_first ? node.links[0] : node.links[1];
        if (!left.exists() && !right.exists()) next = *--top;
        return next;
    }

    template <Query query>
    __device__ __forceinline__ void walk_triangles(const PackedBlas& blas, const Ray<float>& ray,
                                                   Sight sight, float tie, Best& best) {
        const auto [along_x, along_y] = fastest_axis(ray.direction);
        const int axis = along_x ? 0 : (along_y ? 1 : 2);
        const auto line = shear(rename_axes(ray.origin, along_x, along_y),
                                rename_axes(ray.direction, along_x, along_y));
        const TriangleRow* rows = blas.rows;
        walk<query, nodes_per_turn>(blas.nodes, blas.root, ray, best, [&](unsigned first) {
            unsigned row = 3 * first;
            for (bool last = false; !last; row += 3, ++best.tests) {
                const TriangleRow x = fetch(rows + (row + next_axis(axis)));
                const TriangleRow y = fetch(rows + (row + next_axis(next_axis(axis))));
                const TriangleRow z = fetch(rows + (row + axis));
                last = (z.tag & TriangleRow::last_in_leaf) != 0;
                const auto crossing = cross_triangle(line, x.corners, y.corners, z.corners);
                if (!crossing.inside()) continue;
                consider<query>(
                    {z.tag, crossing.front(line), crossing.distance(line, z.corners),
                     crossing.weights.y * crossing.scale(), crossing.weights.z * crossing.scale()},
                    ray, sight, tie, best);
            }
        });
    }

    template <Query query>
    __device__ __forceinline__ void consider(const Candidate<float>& hit, const Ray<float>& ray,
                                             Sight sight, float tie, Best& best) const {
        if (!(hit.distance > 0 && hit.distance < best.t_max)) return;
        const std::uint32_t rank =
            rank_of<float>(hit.tag, general ? frame_.rank_bits() : TriangleTag::face, hit.front);
        if (query != Query::any_hit && !replaces(hit.distance, rank, best.t_max, best.rank, tie))
            return;
        if (general && frame_.filters_hits() &&
            !filter_hits<float>(frame_, hit, ray.passed, sight, true))
            return;
        best = {hit.distance + tie, hit.u, hit.v, rank, 0, true, best.tests};
    }

    const BvhView& bvh_;
    const FrameParams& frame_;
    int turns_left_ = max_turns;
    unsigned rays_traced_ = 0;
};

}  // namespace twinray::gpu
