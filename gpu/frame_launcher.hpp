#pragma once

#include <stop_token>

#include "core/engine.hpp"
#include "core/film/film.hpp"
#include "gpu/launch.hpp"
#include "gpu/posed_scene.hpp"
#include "gpu/runtime.hpp"

namespace twinray::gpu {

/// Draws frames in launches that are too short for a display's watchdog: one, for ordinary frames.
class FrameLauncher {
public:
    explicit FrameLauncher(cudaStream_t stream) : stream_(stream) {}

    /// Returns once the samples are in the film, if it exists, or else the pixels in `target`.
    /// `sleeps` is `FrameRequest::sleeps_while_waiting`.
    FrameStats draw(FrameParams frame, const PosedScene& scene, ImageView target,
                    const SampleMeans& film, bool sleeps, const std::stop_token& stop,
                    WarpWatch watch = {});

    /// Returns once the picture of a frame's film is in `target`.
    void develop(const FrameParams& frame, Film& film, ImageView target, bool sleeps);

    [[nodiscard]] std::size_t bytes() const {
        return unsmoothed_.bytes() + edges_.bytes() + checkpoints_.bytes();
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
    ImageView before_mlaa(const FrameParams& frame, ImageView target);
    void queue_mlaa(const FrameParams& frame, ImageView target);
    void wait_for_review(bool sleeps);
    void wait_asleep();

    cudaStream_t stream_;
    Event finished_ = make_blocking_event();
    Buffer records_, order_, state_;
    Size scheduled_size_;
    Owner<LaunchReport*, cudaFreeHost> report_ = make_mapped<LaunchReport>();
    unsigned reviews_ = 0;
    Buffer unsmoothed_, edges_, suspended_, checkpoints_;
};

}  // namespace twinray::gpu
