#pragma once

#include <tbb/parallel_for.h>

#include <vector>

#include "core/tree/split.hpp"

namespace twinray::tree {

/// Where the references of each side are written, and what they cover so far.
struct Sides {
    std::array<Reference*, 2> next;
    std::array<Extents, 2> extents = {};

    void add(bool right, const Reference& reference) {
        *next[right]++ = reference;
        extents[right].grow(reference);
    }
};

/// Counts what `Sides` would be given.
struct SideCounts {
    std::array<std::size_t, 2> counts = {};

    void add(bool right, const Reference& /*reference*/) { ++counts[right]; }
};

/// A stable partition, parallel for long runs. `route(reference, sink)` adds a reference to one
/// side of the sink, or its two parts to both.
template <class Route>
class Partition {
public:
    Partition(References references, Route route) : references_(references), route_(route) {}

    /// How many references each side gets.
    std::array<std::size_t, 2> count() {
        starts_.assign(chunks() + 1, {});
        tbb::parallel_for(std::size_t{0}, chunks(), [&](std::size_t i) {
            starts_[i + 1] = run(chunk(i), SideCounts()).counts;
        });
        for (std::size_t i = 0; i < chunks(); ++i) {
            for (const int side : {0, 1}) starts_[i + 1][side] += starts_[i][side];
        }
        return starts_.back();
    }

    std::array<Extents, 2> write(Reference* left, Reference* right) {
        if (chunks() == 1) return run(references_, Sides{{left, right}}).extents;
        if (starts_.empty()) count();
        std::vector<std::array<Extents, 2>> parts(chunks());
        tbb::parallel_for(std::size_t{0}, chunks(), [&](std::size_t i) {
            parts[i] = run(chunk(i), Sides{{left + starts_[i][0], right + starts_[i][1]}}).extents;
        });
        std::array<Extents, 2> whole;
        for (const auto& part : parts) {
            for (const int side : {0, 1}) whole[side].grow(part[side]);
        }
        return whole;
    }

private:
    [[nodiscard]] std::size_t chunks() const { return (references_.size() - 1) / chunk_size + 1; }

    [[nodiscard]] References chunk(std::size_t i) const {
        const References rest = references_.subspan(i * chunk_size);
        return rest.first(std::min(rest.size(), chunk_size));
    }

    template <class Sink>
    [[nodiscard]] Sink run(References some, Sink sink) const {
        for (const Reference& reference : some) route_(reference, sink);
        return sink;
    }

    References references_;
    Route route_;
    /// Where each chunk's output begins on each side.
    std::vector<std::array<std::size_t, 2>> starts_;
};

}  // namespace twinray::tree
