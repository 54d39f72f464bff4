#pragma once

#include "core/bvh/triangle_test.hpp"
#include "core/shading/hit_filter.hpp"
#include "gpu/bvh_layout.hpp"

namespace twinray::gpu {

// One ray against a node's boxes, and against a pair of triangles.

/// Reads through the read-only cache, 16 bytes at a time.
template <class T>
__device__ __forceinline__ T fetch(const T* from) {
    std::array<float4, sizeof(T) / sizeof(float4)> parts;
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] = __ldg(reinterpret_cast<const float4*>(from) + i);
    return std::bit_cast<T>(parts);
}

/// Distances are ordered as integers, which Hopper does three at a time: only the order of negative
/// ones changes, and those lie behind the ray.
struct Span {
    int enter;
    bool exists;

    __device__ __forceinline__ Span(const PaddedBox& box, const Slabs<float>& ray, float t_max) {
        const auto [near, far] = ray.through(box.centre, box.half_extent);
        const auto bits = [](float x) { return __float_as_int(x); };
        enter = __vimax3_s32_relu(bits(near.x), bits(near.y), bits(near.z));
        exists = enter <= ::min(__vimin3_s32(bits(far.x), bits(far.y), bits(far.z)), bits(t_max));
    }
};

/// Returns the link to visit next. A shadow ray takes the far child first: the near one most often
/// holds only the surface that the ray leaves.
template <Query query>
__device__ __forceinline__ Link descend(const Node& node, const Slabs<float>& ray, float t_max,
                                        Link*& top) {
    const Span left(node.boxes[0], ray, t_max);
    const Span right(node.boxes[1], ray, t_max);
    const bool prefers_right =
        query == Query::any_hit ? right.enter > left.enter : right.enter < left.enter;
    // These operators leave nvcc no branch to keep.
    const bool right_first = !left.exists | (right.exists & prefers_right);
    Link next = right_first ? node.links[1] : node.links[0];
    const Link later = right_first ? node.links[0] : node.links[1];
    const bool both = left.exists & right.exists;
    const bool neither = !left.exists & !right.exists;
    if (both) *top = later;
    if (neither) next = top[-1];
    top += (both ? 1 : 0) - (neither ? 1 : 0);
    return next;
}

/// A ray in the form that triangles are tested with.
class TriangleRay {
public:
    __device__ __forceinline__ explicit TriangleRay(const Ray<float>& ray) {
        const auto [along_x, along_y] = fastest_axis(ray.direction);
        axis_ = along_x ? 0 : (along_y ? 1 : 2);
        line_ = shear(rename_axes(ray.origin, along_x, along_y),
                      rename_axes(ray.direction, along_x, along_y));
    }

    /// Calls `consider(candidate)` for each of the triangles that the ray crosses below `t_max`.
    template <class Consider>
    __device__ __forceinline__ void test(const TrianglePair& pair, const float& t_max,
                                         const Consider& consider) const {
        const glm::vec4 x = fetch(&pair.rows[next_axis(axis_)]);
        const glm::vec4 y = fetch(&pair.rows[next_axis(next_axis(axis_))]);
        const glm::vec4 z = fetch(&pair.rows[axis_]);
        const auto flattened = [&](int i) {
            return flatten<float>(line_.slope, {x[i], y[i], z[i]}) - line_.shift;
        };
        const glm::vec2 a = flattened(0);
        const glm::vec2 b = flattened(1);
        const glm::vec2 c = flattened(2);
        const glm::vec2 d = flattened(3);
        const float diagonal = edge_function(c, a);
        const Crossing<float> first{{edge_function(b, c), diagonal, edge_function(a, b)}};
        const Crossing<float> second{{edge_function(c, d), edge_function(d, a), -diagonal}};

        // Only at a fold are both crossed, so threads share one pass whichever half they cross.
#pragma unroll 1
        for (unsigned left = (first.inside() ? 1 : 0) | (second.inside() ? 2 : 0); left != 0;
             left &= left - 1) {
            const bool is_first = (left & 1) != 0;
            const Crossing<float> crossing{select(is_first, first.weights, second.weights)};
            const float distance =
                crossing.distance(line_, {z.x, is_first ? z.y : z.z, is_first ? z.z : z.w});
            if (!(distance > 0 && distance < t_max)) continue;
            const auto half = bit_cast<TrianglePair::Half>(
                __ldg(reinterpret_cast<const uint2*>(&pair.halves[is_first ? 0 : 1])));
            const glm::vec3 own =
                rename_axes(crossing.weights, half.first_corner == 2, half.first_corner == 1) *
                crossing.scale();
            consider(Candidate<float>{half.tag, crossing.front(line_), distance, own.y, own.z});
        }
    }

private:
    ShearedRay<float> line_;
    int axis_;
};

}  // namespace twinray::gpu
