#pragma once

#include <stop_token>

#include "core/engine.hpp"
#include "gpu/launch.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

/// Draws frames in launches that are too short for a display's watchdog: one, for ordinary frames.
class FrameLauncher {
public:
    explicit FrameLauncher(cudaStream_t stream) : stream_(stream) {}

    /// Returns once the pixels are in `target`. `sleeps` is `FrameRequest::sleeps_while_waiting`.
    FrameStats draw(FrameParams frame, const BvhView& bvh, ImageView target, bool sleeps,
                    const std::stop_token& stop);

    [[nodiscard]] std::size_t bytes() const {
        return unsmoothed_.bytes() + edges_.bytes() + sums_.bytes() + checkpoints_.bytes();
    }

private:
    /// One pass over every tile.
    struct Pass {
        const FrameParams& frame;
        TraceLaunch job;
        ImageView target;
        bool sleeps;
        const std::stop_token& stop;
        FrameStats& stats;
    };

    Schedule schedule_for(Size size);
    void run_launch(const Pass& pass);
    void finish_suspended_tiles(Pass& pass);
    std::vector<unsigned> suspended_tiles(const Schedule& schedule);
    void wait_for_review(bool sleeps);

    cudaStream_t stream_;
    Event finished_ = make_blocking_event();
    Buffer records_, order_, state_;
    Size scheduled_size_;
    Owner<LaunchReport*, cudaFreeHost> report_ = make_mapped<LaunchReport>();
    unsigned reviews_ = 0;
    Buffer unsmoothed_, edges_, sums_, suspended_, checkpoints_;
};

}  // namespace twinray::gpu
