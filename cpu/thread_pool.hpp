#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "core/cancel.hpp"

namespace twinray::cpu {

/// A oneTBB arena of an exact size, which shares out a frame's pieces. More threads than cores
/// need a `tbb::global_control` that allows them.
class ThreadPool {
public:
    explicit ThreadPool(int threads) : threads_(threads), arena_(threads) {}

    [[nodiscard]] int size() const { return threads_; }

    /// Keeps the parallel algorithms that `work` calls to these threads.
    template <class Work>
    void run(const Work& work) {
        arena_.execute(work);
    }

    /// Calls `work(i)` for each i below `count`. Every thread takes the next piece when it is free,
    /// since pieces differ in cost a hundredfold. Throws `Cancelled` after `stop`.
    template <class Work>
    void share(int count, const std::stop_token& stop, const Work& work) {
        std::atomic<int> next = 0;
        const auto take_pieces = [&](int /*thread*/) {
            for (int i = next++; i < count && !stop.stop_requested(); i = next++) work(i);
        };
        arena_.execute(
            [&] { tbb::parallel_for(0, threads_, take_pieces, tbb::simple_partitioner()); });
        throw_if_stopped(stop);
    }

private:
    int threads_;
    tbb::task_arena arena_;
};

}  // namespace twinray::cpu
