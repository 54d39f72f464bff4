#pragma once

#include <memory>
#include <optional>

#include "app/viewer/tracing/meter.hpp"
#include "app/viewer/tracing/pacing.hpp"
#include "app/viewer/tracing/swap_chain.hpp"
#include "app/viewer/tracing/tracer.hpp"

namespace twinray::viewer {

/// Keeps one engine tracing a view: moving frames, then the studio look's refinement, then rest.
class Lane {
public:
    Lane(EngineKind kind, Presenter& presenter, Wakeup& wakeup, std::optional<float> target_fps);

    /// Takes delivery of a finished frame and orders the next. Returns whether `picture` is new.
    /// `pause` must come between two engines. Throws what the engine or a frame threw.
    ///
    /// A racing lane never refines or scales, and traces all the time whatever the window's rate.
    bool update(const std::shared_ptr<Engine>& engine, const FrameRequest& view, bool racing,
                Time now);
    /// Abandons the work in hand. It has stopped once a call leaves `busy` false.
    void pause();

    [[nodiscard]] bool busy() const { return tracer_.busy() || quick_; }
    /// The newest frame that is fit to show, or null.
    [[nodiscard]] const Frame* picture() const { return chain_.front(); }
    /// Of moving frames only.
    [[nodiscard]] const Meter& meter() const { return meter_; }
    [[nodiscard]] const Refinement& refinement() const { return refinement_; }
    [[nodiscard]] bool refining() const { return tracer_.busy() && ordered_.samples.count > 0; }
    [[nodiscard]] bool copies() const { return copies_; }
    /// How long the frame in hand has taken so far.
    [[nodiscard]] Seconds waited(Time now) const {
        return tracer_.busy() ? now - ordered_at_ : Seconds(0);
    }

private:
    void follow(const FrameRequest& view, Time now);
    TraceOrder order(const std::shared_ptr<Engine>& engine, const FrameRequest& request, Time now);
    bool take_delivery(Time now);
    [[nodiscard]] std::optional<FrameRequest> next_request(bool racing, Time now) const;

    Wakeup& wakeup_;
    SwapChain chain_;
    Meter meter_;
    Refinement refinement_;
    ResolutionScaler scaler_;
    bool copies_ = false;

    /// Empty while paused.
    std::optional<FrameRequest> view_;
    Time view_changed_at_;
    /// Whether the moving frame of `view_`, at its full size, has been delivered.
    bool view_shown_ = false;
    FrameRequest ordered_;
    Time ordered_at_;
    /// When the last moving frame arrived, if the next follows on from it.
    std::optional<Time> delivered_at_;
    /// Whether the last frame was a short one on the GPU that also presents.
    bool quick_ = false;
    /// Last, so that it stops before the frames that it draws to are freed.
    Tracer tracer_;
};

}  // namespace twinray::viewer
