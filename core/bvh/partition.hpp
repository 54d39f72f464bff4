#pragma once

#include <tbb/parallel_for.h>

#include <vector>

#include "core/bvh/split.hpp"

namespace twinray::bvh {

/// Which sides get a reference, as bits. One that goes to both is cut in two.
enum Sides : std::uint8_t { left_side = 1, right_side = 2, both_sides = 3 };

/// A stable partition, parallel for long runs. `sides_of(reference)` gives its `Sides`, and
/// `part_of(reference, side)` what side 0 or 1 gets of one that is cut.
template <class SidesOf, class PartOf>
class Partition {
public:
    Partition(References references, SidesOf sides_of, PartOf part_of)
        : references_(references), sides_of_(sides_of), part_of_(part_of) {}

    /// How many references each side gets.
    std::array<std::size_t, 2> count() {
        starts_.assign(chunks() + 1, {});
        tbb::parallel_for(std::size_t{0}, chunks(), [&](std::size_t i) {
            std::size_t left = 0;
            std::size_t right = 0;
            for (const Reference& reference : chunk(i)) {
                const Sides sides = sides_of_(reference);
                left += sides & left_side;
                right += sides >> 1;
            }
            starts_[i + 1] = {left, right};
        });
        for (std::size_t i = 0; i < chunks(); ++i) {
            for (const int side : {0, 1}) starts_[i + 1][side] += starts_[i][side];
        }
        return starts_.back();
    }

    std::array<Extents, 2> write(Reference* left, Reference* right) {
        if (chunks() == 1) return write_run(references_, {left, right});
        if (starts_.empty()) count();
        std::vector<std::array<Extents, 2>> parts(chunks());
        tbb::parallel_for(std::size_t{0}, chunks(), [&](std::size_t i) {
            parts[i] = write_run(chunk(i), {left + starts_[i][0], right + starts_[i][1]});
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
        return batch_at(references_, i * chunk_size, chunk_size);
    }

    /// Decides a batch before moving any of it, so that no store's address waits for a decision.
    [[nodiscard]] std::array<Extents, 2> write_run(References run,
                                                   std::array<Reference*, 2> next) const {
        std::array<Extents, 2> extents;
        for (std::size_t first = 0; first < run.size(); first += batch_size) {
            const References batch = batch_at(run, first, batch_size);
            std::uint64_t left = 0;
            std::uint64_t right = 0;
            for (std::size_t i = batch.size(); i-- > 0;) {
                const Sides sides = sides_of_(batch[i]);
                left = left << 1 | (sides & left_side);
                right = right << 1 | sides >> 1;
            }
            next[0] = write_side(batch, left, left & right, 0, next[0], extents[0]);
            next[1] = write_side(batch, right, left & right, 1, next[1], extents[1]);
        }
        return extents;
    }

    Reference* write_side(References batch, std::uint64_t taken, std::uint64_t cut, int side,
                          Reference* next, Extents& extents) const {
        Extents grown = extents;
        for (; taken != 0; taken &= taken - 1) {
            const int i = std::countr_zero(taken);
            const Reference reference = (cut >> i & 1) != 0 ? part_of_(batch[i], side) : batch[i];
            grown.grow(reference);
            *next++ = reference;
        }
        extents = grown;
        return next;
    }

    References references_;
    SidesOf sides_of_;
    PartOf part_of_;
    /// Where each chunk's output begins on each side.
    std::vector<std::array<std::size_t, 2>> starts_;
};

/// A partition that cuts nothing: `goes_right(reference)` decides.
template <class GoesRight>
auto partition_whole(References references, GoesRight goes_right) {
    return Partition(
        references,
        [goes_right](const Reference& reference) {
            return static_cast<Sides>(1 + int{goes_right(reference)});
        },
        [](const Reference& reference, int /*side*/) { return reference; });
}

}  // namespace twinray::bvh
