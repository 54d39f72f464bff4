#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstddef>

namespace twinray::importer {

/// Calls `body(i)` for every i below `count`, in parallel. For bodies of a few nanoseconds.
template <class Body>
void for_each_index(std::size_t count, const Body& body) {
    constexpr std::size_t grain = 4096;
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, count, grain), [&](const auto& range) __attribute__((
                                                              flatten)) {
            for (std::size_t i = range.begin(); i != range.end(); ++i) body(i);
        });
}

/// How many blocks of `block_size` hold `count` items.
constexpr std::size_t block_count(std::size_t count, std::size_t block_size) {
    return (count + block_size - 1) / block_size;
}

/// Calls `body(block, first, last)` in parallel. The blocks do not depend on the number of
/// threads, so neither does anything that is built from them.
template <class Body>
void for_each_block(std::size_t count, std::size_t block_size, const Body& body) {
    tbb::parallel_for(std::size_t{0}, block_count(count, block_size), [&](std::size_t block) {
        body(block, block * block_size, std::min(count, (block + 1) * block_size));
    });
}

}  // namespace twinray::importer
