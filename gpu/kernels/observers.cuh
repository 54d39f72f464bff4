#pragma once

// A thread's traversal tells an observer of each test that it makes.

#include "core/inspection/test_log.hpp"
#include "gpu/checkpoint.hpp"
#include "gpu/kernels/intersect.cuh"
#include "gpu/kernels/warp.cuh"
#include "gpu/schedule.hpp"

namespace twinray::gpu {

/// The observer of ordinary frames, which leaves no code behind.
struct Unobserved {
    __device__ void test_node(const Node& /*node*/, const Slabs<float>& /*ray*/, float /*t_max*/) {}
    __device__ void start_leaf() {}
    /// `best` has the outcome.
    __device__ void test_pair(const TrianglePair& /*pair*/, const BestHit& /*best*/) {}
    /// Tests go on in an instance's coordinates, or in the scene's if the transform is 0.
    __device__ void change_instance(std::uint32_t /*transform*/) {}
    __device__ void change_axes(const glm::mat3& /*axes*/) {}
};

/// Counts the lanes that take part in each of a warp's tests, if it is switched on.
class LaneCounter : public Unobserved {
public:
    bool counts = false;

    __device__ void test_node(const Node& /*node*/, const Slabs<float>& /*ray*/, float /*t_max*/) {
        count();
    }
    __device__ void test_pair(const TrianglePair& /*pair*/, const BestHit& /*best*/) { count(); }

    /// The whole warp calls this, and each lane's record, if it has one, gets the warp's counts.
    __device__ void add_to(WarpRecord* record) const {
        const unsigned led = warp_sum(tests_led_);
        const unsigned joined = warp_sum(tests_joined_);
        if (record == nullptr) return;
        record->tests += led;
        record->active_lanes += joined;
    }

private:
    __device__ void count() {
        if (!counts) return;
        ++tests_joined_;
        if (__ffs(static_cast<int>(__activemask())) - 1 == lane()) ++tests_led_;
    }

    unsigned tests_joined_ = 0;
    /// Those in which this was the lowest active lane, so that the warp counts each once.
    unsigned tests_led_ = 0;
};

/// The whole warp calls this, with the records of the tiles that it has drawn.
template <class Observer>
__device__ void note_warp(WarpRecord* records, int tiles, unsigned cycles,
                          const Observer& observer) {
    WarpRecord* record = lane() < tiles ? records + lane() : nullptr;
    if (record != nullptr) {
        record->cycles += cycles;
        record->multiprocessor = multiprocessor();
    }
    if constexpr (std::is_same_v<Observer, LaneCounter>) observer.add_to(record);
}

class TestLogger {
public:
    __device__ explicit TestLogger(TestLog& log) : log_(&log) {}

    __device__ void test_node(const Node& node, const Slabs<float>& ray, float t_max) {
        ++log_->steps;
        for (const PaddedBox& box : node.boxes) {
            if (box.half_extent.x >= 0) log_->add_box(box, Span(box, ray, t_max).exists);
        }
    }

    __device__ void start_leaf() { ++log_->steps; }

    __device__ void test_pair(const TrianglePair& pair, const BestHit& best) {
        for (const TrianglePair::Half& half : pair.halves) {
            if (half.tag != TrianglePair::no_tag)
                log_->add_triangle(half.tag, best.found(), best.rank);
        }
    }

    __device__ void change_instance(std::uint32_t transform) {
        log_->space.transform = transform;
        log_->space.is_turned = false;
    }

    __device__ void change_axes(const glm::mat3& axes) {
        log_->space.is_turned = true;
        log_->space.axes = axes;
    }

private:
    TestLog* log_;
};

}  // namespace twinray::gpu
