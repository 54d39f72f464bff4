#pragma once

// Traversal tells an observer of each test that it makes.

#include "cpu/kernels/ray_tile.hpp"
#include "cpu/observation.hpp"

namespace twinray::cpu {
inline namespace TWINRAY_ISA {

/// The observer of ordinary frames, which leaves no code behind.
struct Unobserved {
    /// A node's boxes fill the lanes, in one test for each of some rays or for their frustum.
    TWINRAY_SHARED void test_node(const Node& /*node*/, int /*tests*/, unsigned /*entered*/) const {
    }
    /// A leaf's triangles do, and the tile has the outcome.
    TWINRAY_SHARED void test_leaf(const Leaf& /*leaf*/, int /*tests*/,
                                  const RayTile& /*tile*/) const {}
    /// Some rays fill the lanes of a number of groups.
    TWINRAY_SHARED void test_rays(RaySet /*rays*/, int /*groups*/) const {}

    /// These run `walk` in an instance's coordinates, or in an oriented node's.
    template <class Walk>
    TWINRAY_SHARED void in_instance(std::uint32_t /*transform*/, const Walk& walk) const {
        walk();
    }
    template <class Walk>
    TWINRAY_SHARED void in_axes(const glm::mat3& /*axes*/, const Walk& walk) const {
        walk();
    }
};

class Observer {
public:
    explicit Observer(Observation& observation) : observation_(&observation) {}

    [[gnu::noinline]] TWINRAY_FLATTEN void test_node(const Node& node, int tests,
                                                     unsigned entered) const {
        const unsigned present = bits_of(load(node.half_extent[0]) >= Floats(0.0F));
        count(tests, tests * __builtin_popcount(present));
        TestLog* log = observation_->log;
        if (log == nullptr) return;
        ++log->steps;
        for_each_bit(present, [&](int i) { log->add_box(node.box(i), (entered >> i & 1) != 0); });
    }

    [[gnu::noinline]] TWINRAY_FLATTEN void test_leaf(const Leaf& leaf, int tests,
                                                     const RayTile& tile) const {
        const unsigned present = bits_of(bit_cast<Flags>(load(leaf.tags) != Words(no_triangle)));
        count(tests, tests * __builtin_popcount(present));
        TestLog* log = observation_->log;
        if (log == nullptr) return;
        ++log->steps;
        for_each_bit(present, [&](int i) {
            log->add_triangle(leaf.tags[i], tile.found != 0, tile.rank.values[0]);
        });
    }

    TWINRAY_SHARED void test_rays(RaySet rays, int groups) const {
        count(groups, __builtin_popcountll(rays));
    }

    template <class Walk>
    TWINRAY_SHARED void in_instance(std::uint32_t transform, const Walk& walk) const {
        within([&](TestLog::Space& space) { space.transform = transform; }, walk);
    }

    template <class Walk>
    TWINRAY_SHARED void in_axes(const glm::mat3& axes, const Walk& walk) const {
        within([&](TestLog::Space& space) { space = {space.transform, true, axes}; }, walk);
    }

private:
    TWINRAY_SHARED void count(int tests, int lanes_used) const {
        observation_->lanes.issued += std::uint64_t{width} * tests;
        observation_->lanes.used += lanes_used;
    }

    template <class Change, class Walk>
    TWINRAY_SHARED void within(const Change& change, const Walk& walk) const {
        TestLog::Space unlogged{};
        TestLog::Space& space = observation_->log != nullptr ? observation_->log->space : unlogged;
        const TestLog::Space outer = space;
        change(space);
        walk();
        space = outer;
    }

    Observation* observation_;
};

}  // namespace TWINRAY_ISA
}  // namespace twinray::cpu
