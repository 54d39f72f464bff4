#pragma once

#include "core/bvh/bvh.hpp"
#include "core/bvh/triangle_test.hpp"
#include "gpu/kernels/warp.cuh"
#include "gpu/packed_bvh.hpp"

namespace twinray::gpu {

/// The integrator's Tracer in a CUDA thread: one ray, down a binary BVH.
class ThreadTracer {
public:
    using Float = float;
    static constexpr int groups = 1;

    __device__ explicit ThreadTracer(BvhView bvh) : bvh_(bvh) {}

    [[nodiscard]] __device__ unsigned rays_traced() const { return rays_traced_; }
    /// Whether some ray was cut short, so that the launch would not outlast a watchdog.
    [[nodiscard]] __device__ bool gave_up() const { return turns_left_ <= 0; }

    /// A warp's threads go from ray to ray together, which keeps them in step.
    __device__ static bool any_live(const std::array<Ray<float>, 1>& rays) {
        return __any_sync(whole_warp, rays[0].live) != 0;
    }

    template <Query query>
    __device__ __forceinline__ void trace(const std::array<Ray<float>, 1>& rays,
                                          std::array<Hit<float>, 1>& hits) {
        hits[0] = {};
        if (!rays[0].live) return;
        ++rays_traced_;
        walk<query>(rays[0], hits[0]);
    }

private:
    static constexpr Link finished = INT32_MIN;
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

        __device__ __forceinline__ Span(const Slabs<float>& ray, const Node::Box& box,
                                        float t_max) {
            const auto [near, far] = ray.through(box.centre, box.half_extent);
            const auto bits = [](float x) { return __float_as_int(x); };
            enter = __vimax3_s32_relu(bits(near.x), bits(near.y), bits(near.z));
            leave = ::min(__vimin3_s32(bits(far.x), bits(far.y), bits(far.z)), bits(t_max));
        }
        [[nodiscard]] __device__ bool exists() const { return enter <= leave; }
    };

    /// Between the "if-if" and "while-while" loops of Aila and Laine (2009): each turn is a few
    /// nodes and at most one leaf.
    template <Query query>
    __device__ __forceinline__ void walk(const Ray<float>& ray, Hit<float>& hit) {
        const auto slabs = Slabs<float>::of(ray.origin, ray.direction);
        const auto [along_x, along_y] = fastest_axis(ray.direction);
        const int axis = along_x ? 0 : (along_y ? 1 : 2);
        const auto line = shear(rename_axes(ray.origin, along_x, along_y),
                                rename_axes(ray.direction, along_x, along_y));
        float t_max = ray.t_max;
        int tests = 0;

        Link stack[max_bvh_depth + 2];
        Link* top = stack;
        *top++ = finished;
        for (Link link = 0; link != finished && --turns_left_ > 0;) {
#pragma unroll
            for (int i = 0; i < nodes_per_turn && link >= 0; ++i, tests += 2) {
                link = descend<query>(fetch(bvh_.nodes + static_cast<unsigned>(link)), slabs, t_max,
                                      top);
            }
            if (link < 0 && link != finished) {
                test_leaf<query>(static_cast<unsigned>(~link), line, axis, t_max, hit, tests);
                link = query == Query::any_hit && hit.found ? finished : *--top;
            }
        }
        if (hit.found) hit.distance = t_max - tie_distance;
        if (query == Query::cost) hit.distance = static_cast<float>(tests);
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
    __device__ __forceinline__ void test_leaf(unsigned first, const ShearedRay<float>& line,
                                              int axis, float& t_max, Hit<float>& hit,
                                              int& tests) const {
        unsigned row = 3 * first;
        for (bool last = false; !last; row += 3, ++tests) {
            const TriangleRow x = fetch(bvh_.rows + (row + next_axis(axis)));
            const TriangleRow y = fetch(bvh_.rows + (row + next_axis(next_axis(axis))));
            const TriangleRow z = fetch(bvh_.rows + (row + axis));
            last = (z.tag & TriangleRow::last_in_leaf) != 0;
            const auto crossing = cross_triangle(line, x.corners, y.corners, z.corners);
            if (!crossing.inside()) continue;
            const float distance = crossing.distance(line, z.corners);
            const std::uint32_t triangle = z.tag & ~TriangleRow::last_in_leaf;
            if (distance > 0 && distance < t_max &&
                (query == Query::any_hit || replaces(distance, triangle, t_max, hit.triangle))) {
                t_max = t_max_after(distance);
                hit = {0, crossing.weights.y * crossing.scale(),
                       crossing.weights.z * crossing.scale(), triangle, true};
            }
        }
    }

    BvhView bvh_;
    int turns_left_ = max_turns;
    unsigned rays_traced_ = 0;
};

}  // namespace twinray::gpu
