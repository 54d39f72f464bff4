#pragma once

#include <tbb/parallel_for.h>

#include <atomic>

#include "core/import/draft.hpp"

namespace twinray::importer {

/// Calls `read(i)` for `count` parts of a file in parallel, and reports the progress of this pass,
/// which is number `pass` of `passes`.
template <class Read>
void read_parts(const InputFile& input, std::size_t count, const Read& read, int pass = 0,
                int passes = 1) {
    std::atomic<std::size_t> done = pass * count;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        read(i);
        input.progress(static_cast<float>(++done) / static_cast<float>(passes * count));
    });
}

}  // namespace twinray::importer
