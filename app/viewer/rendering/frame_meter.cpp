#include "app/viewer/rendering/frame_meter.hpp"

namespace twinray::viewer {
namespace {

constexpr Seconds figure_interval{0.5};
constexpr Seconds history_interval{0.1};

}  // namespace

void FrameMeter::Sum::add(const RenderCost& more, Seconds time) {
    cost = {cost.frames + more.frames, cost.seconds + more.seconds, cost.rays + more.rays};
    ++deliveries;
    period += time;
}

Figures FrameMeter::Sum::figures() const {
    return {.fps = deliveries / period.count(),
            .trace_ms = 1000 * cost.seconds / cost.frames,
            .rays_per_second = static_cast<double>(cost.rays) / cost.seconds};
}

void FrameMeter::add(const RenderCost& cost, Seconds period) {
    for_figures_.add(cost, period);
    const bool complete = for_figures_.period >= figure_interval;
    if (complete || !steady_) figures_ = for_figures_.figures();
    if (complete) {
        for_figures_ = {};
        steady_ = true;
    }

    for_history_.add(cost, period);
    if (for_history_.period >= history_interval) {
        history_.push_back(static_cast<float>(for_history_.figures().trace_ms));
        if (history_.size() > history_length) history_.pop_front();
        for_history_ = {};
    }
}

void FrameMeter::restart(bool keep_figures) {
    if (!keep_figures) figures_.reset();
    for_figures_ = {};
    for_history_ = {};
    steady_ = false;
}

}  // namespace twinray::viewer
