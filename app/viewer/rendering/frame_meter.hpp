#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include "app/viewer/rendering/render_thread.hpp"

namespace twinray::viewer {

struct Figures {
    /// Frames that reached the window in a second, so presenting counts.
    double fps = 0;
    /// The mean time that the engine took over a frame.
    double trace_ms = 0;
    double rays_per_second = 0;

    /// The rate of the engine alone.
    [[nodiscard]] double traced_fps() const { return 1000 / trace_ms; }
};

/// Averages one engine's frames into figures steady enough to read, and a history to plot.
class FrameMeter {
public:
    static constexpr std::size_t history_length = 100;

    /// `period` is the time from ordering the frames to taking delivery.
    void add(const RenderCost& cost, Seconds period);
    /// Keeps the frames so far out of all later figures, because the work has changed.
    /// The present figures may stay until the next frame replaces them.
    void restart(bool keep_figures);

    [[nodiscard]] const std::optional<Figures>& figures() const { return figures_; }
    /// Trace times in milliseconds, oldest first, at most ten for each second of tracing.
    [[nodiscard]] const std::deque<float>& history() const { return history_; }

private:
    struct Sum {
        RenderCost cost;
        int deliveries = 0;
        Seconds period{0};

        void add(const RenderCost& more, Seconds time);
        [[nodiscard]] Figures figures() const;
    };

    Sum for_figures_;
    Sum for_history_;
    /// Whether `figures_` covers a whole interval of the present work.
    bool steady_ = false;
    std::optional<Figures> figures_;
    std::deque<float> history_;
};

}  // namespace twinray::viewer
