#pragma once

#include "core/tree/tree.hpp"
#include "core/tree/triangle_test.hpp"
#include "gpu/packed_tree.hpp"

namespace twinray::gpu {

/// The integrator's Tracer in a CUDA thread: one ray, down a binary tree.
class ThreadTracer {
public:
    using Float = float;
    static constexpr int groups = 1;

    __device__ explicit ThreadTracer(TreeView tree) : tree_(tree) {}

    [[nodiscard]] __device__ unsigned rays_traced() const { return rays_traced_; }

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
                                        float reach) {
            const auto [near, far] = ray.through(box.centre, box.half_extent);
            const auto bits = [](float x) { return __float_as_int(x); };
            enter = __vimax3_s32_relu(bits(near.x), bits(near.y), bits(near.z));
            leave = ::min(__vimin3_s32(bits(far.x), bits(far.y), bits(far.z)), bits(reach));
        }
        [[nodiscard]] __device__ bool exists() const { return enter <= leave; }
    };

    /// The "while-while" loop of Aila and Laine (2009).
    template <Query query>
    __device__ __forceinline__ void walk(const Ray<float>& ray, Hit<float>& hit) const {
        const auto slabs = Slabs<float>::of(ray.origin, ray.direction);
        const auto [along_x, along_y] = fastest_axis(ray.direction);
        const int axis = along_x ? 0 : (along_y ? 1 : 2);
        const auto line = shear(rename_axes(ray.origin, along_x, along_y),
                                rename_axes(ray.direction, along_x, along_y));
        float reach = ray.reach;
        int tests = 0;

        Link stack[max_tree_depth + 2];
        Link* top = stack;
        *top++ = finished;
        for (Link link = 0; link != finished;) {
            while (link >= 0) {
                const Node node = fetch(tree_.nodes + link);
                const Span left(slabs, node.boxes[0], reach);
                const Span right(slabs, node.boxes[1], reach);
                tests += 2;
                const bool right_first =
                    !left.exists() || (right.exists() && right.enter < left.enter);
                link = right_first ? node.links[1] : node.links[0];
                if (left.exists() && right.exists())
                    *top++ = right_first ? node.links[0] : node.links[1];
                if (!left.exists() && !right.exists()) link = *--top;
            }
            if (link == finished) break;
            test_leaf<query>(tree_.rows + 3 * static_cast<unsigned>(~link), line, axis, reach, hit,
                             tests);
            link = query == Query::blocker && hit.found ? finished : *--top;
        }
        hit.distance = query == Query::cost ? static_cast<float>(tests) : reach - tie_distance;
    }

    template <Query query>
    __device__ __forceinline__ static void test_leaf(const TriangleRow* rows,
                                                     const ShearedRay<float>& line, int axis,
                                                     float& reach, Hit<float>& hit, int& tests) {
        for (bool last = false; !last; rows += 3, ++tests) {
            const TriangleRow x = fetch(rows + next_axis(axis));
            const TriangleRow y = fetch(rows + next_axis(next_axis(axis)));
            const TriangleRow z = fetch(rows + axis);
            last = (z.tag & TriangleRow::last_in_leaf) != 0;
            const auto crossing = cross_triangle(line, x.corners, y.corners, z.corners);
            if (!crossing.inside()) continue;
            const float distance = crossing.distance(line, z.corners);
            const std::uint32_t triangle = z.tag & ~TriangleRow::last_in_leaf;
            if (distance > 0 && distance < reach &&
                (query == Query::blocker || replaces(distance, triangle, reach, hit.triangle))) {
                reach = reach_after(distance);
                hit = {0, crossing.weights.y * crossing.scale(),
                       crossing.weights.z * crossing.scale(), triangle, true};
            }
        }
    }

    TreeView tree_;
    unsigned rays_traced_ = 0;
};

}  // namespace twinray::gpu
