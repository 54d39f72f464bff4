#include "app/timing/measure.hpp"

#include "app/support/clock.hpp"
#include "core/cancel.hpp"
#include "os/usage.hpp"

namespace twinray {
namespace {

// The first frames allocate buffers and fill caches, and clocks take a moment to rise.
constexpr int least_warm_up_frames = 2;
constexpr double least_warm_up_seconds = 0.05;

struct FrameCost {
    double draw_ms = 0;
    double present_ms = 0;
    FrameStats stats;
};

FrameCost time_frame(Engine& engine, const FrameRequest& request, RunDisplay* display,
                     const std::stop_token& stop) {
    throw_if_stopped(stop);
    FrameCost cost;
    Stopwatch watch;
    const ImageView target = display != nullptr ? display->acquire() : ImageView{};
    cost.present_ms = watch.lap_ms();
    cost.stats = engine.draw(request, target, stop);
    cost.draw_ms = watch.lap_ms();
    if (display != nullptr) display->present(engine);
    cost.present_ms += watch.lap_ms();
    return cost;
}

}  // namespace

void measure_frames(Engine& engine, const FrameRequest& request, const Flight& flight,
                    RunDisplay* display, const std::function<void(int)>& after_frame,
                    const std::stop_token& stop, Run& run) {
    const auto note_launches = [&](const FrameCost& cost) {
        run.longest_launch_ms = std::max(run.longest_launch_ms, cost.stats.longest_launch_ms);
    };
    const os::LoadMeter load;
    // Warming up on the last view leaves the first timed frame as new to the caches as any other.
    const Stopwatch warm_up;
    for (int i = 0; i < least_warm_up_frames || warm_up.seconds() < least_warm_up_seconds; ++i) {
        note_launches(time_frame(engine, flight.at(flight.frames - 1, request), display, stop));
    }
    run.warm_up_seconds = warm_up.seconds();

    const double cpu_start = os::process_cpu_seconds();
    const Stopwatch wall;
    for (int frame = 0; frame < flight.frames; ++frame) {
        const FrameCost cost = time_frame(engine, flight.at(frame, request), display, stop);
        run.frame_ms.push_back(cost.draw_ms);
        if (display != nullptr) run.present_ms.push_back(cost.present_ms);
        run.rays += cost.stats.rays;
        run.launches += cost.stats.launches;
        note_launches(cost);
        after_frame(frame + 1);
    }
    run.cpu_percent = 100 * (os::process_cpu_seconds() - cpu_start) / wall.seconds();
    // The display server works for a run in a window.
    if (display == nullptr) run.other_load_percent = 100 * load.other_programs();
}

}  // namespace twinray
