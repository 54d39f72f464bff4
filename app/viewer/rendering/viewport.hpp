#pragma once

#include <memory>
#include <optional>

#include "app/engines/contender.hpp"
#include "app/engines/refinement.hpp"
#include "app/viewer/rendering/frame_meter.hpp"
#include "app/viewer/rendering/render_thread.hpp"
#include "app/viewer/rendering/resolution_scaler.hpp"
#include "app/viewer/rendering/swap_chain.hpp"
#include "core/background_task.hpp"

namespace twinray::viewer {

/// Keeps one engine tracing a view: moving frames, then their refinement, then rest.
class Viewport {
public:
    /// With fewer samples than this, a refined picture is grainier than the moving frame that it
    /// would replace.
    static int least_samples_shown(const FrameRequest& view);

    /// The contender's threads mean nothing here: those are a view's.
    Viewport(const Contender& kind, Presenter& presenter, Wakeup& wakeup,
             std::optional<float> target_fps);

    [[nodiscard]] const Contender& kind() const { return kind_; }
    [[nodiscard]] const EngineType& type() const { return *kind_.type; }
    /// Null until it is built.
    [[nodiscard]] const std::shared_ptr<Engine>& engine() const { return engine_; }
    void set_engine(std::shared_ptr<Engine> engine);

    /// Starts building an engine on another thread, unless there is one or it is on its way.
    void build_engine(const std::shared_ptr<const Scene>& scene);
    /// Takes the engine in if it is ready. Throws `DeviceError` if it could not be built.
    void collect_engine();
    [[nodiscard]] bool building() const { return build_.pending(); }

    /// Takes delivery of a finished frame and orders the next. Returns whether `picture` is new.
    /// Throws what the engine or a framebuffer threw.
    ///
    /// A racer never refines or scales, and traces all the time whatever the window's rate.
    bool update(const FrameRequest& view, Mode refined_mode, bool racing, Time now);

    /// Has each frame drawn in a second mode too. It then neither refines nor scales.
    void set_second_mode(std::optional<Mode> mode);
    /// Takes the place of any inquiry that has not started.
    void ask(Inquiry inquiry);

    /// Abandons the frame in hand, and any inquiry. It has stopped once a call leaves `busy` false.
    void pause();

    [[nodiscard]] bool busy() const {
        return thread_.busy() || inquiry_ || waits_for_present_ || build_.busy();
    }

    /// The newest frame that is fit to show, or null.
    [[nodiscard]] const Framebuffer* picture() const { return chain_.front(); }
    /// The same view in the second mode, or null.
    [[nodiscard]] const Framebuffer* second_picture() const {
        return shows_second_ ? second_chain_.front() : nullptr;
    }
    [[nodiscard]] const Camera& shown_camera() const { return shown_camera_; }
    [[nodiscard]] bool shows_refined() const { return shows_refined_; }
    /// Of moving frames only.
    [[nodiscard]] const FrameMeter& meter() const { return meter_; }
    void clear_meter() { meter_ = {}; }
    [[nodiscard]] const Refinement& refinement() const { return refinement_; }
    [[nodiscard]] bool refining() const { return thread_.busy() && ordered_.samples.count > 0; }
    [[nodiscard]] bool copies() const { return copies_; }
    /// How long the frame in hand has taken so far.
    [[nodiscard]] Seconds waited(Time now) const {
        return thread_.busy() ? now - ordered_at_ : Seconds(0);
    }

private:
    void follow(const FrameRequest& view, Mode refined_mode, Time now);
    void start_next(bool racing, Time now);
    void order(const FrameRequest& request, bool racing, Time now);
    bool take_delivery(Time now);
    [[nodiscard]] bool ends_motion(FrameRequest delivered) const;
    [[nodiscard]] std::optional<FrameRequest> next_request(bool racing, Time now) const;

    Contender kind_;
    Wakeup& wakeup_;
    std::shared_ptr<Engine> engine_;
    LatestTask<std::shared_ptr<Engine>> build_;
    SwapChain chain_;
    SwapChain second_chain_;
    std::optional<Mode> second_mode_;
    bool shows_second_ = false;
    FrameMeter meter_;
    Refinement refinement_;
    ResolutionScaler scaler_;
    bool copies_ = false;
    bool waits_for_present_ = false;
    bool shows_refined_ = false;
    Camera shown_camera_;

    /// Empty while paused.
    std::optional<FrameRequest> view_;
    Mode refined_mode_ = Mode::plain;
    Time view_changed_at_;
    /// Whether the last moving frame of `view_` has been delivered.
    bool view_shown_ = false;
    FrameRequest ordered_;
    Time ordered_at_;
    /// When the last moving frame arrived, if the next follows on from it.
    std::optional<Time> delivered_at_;
    Inquiry inquiry_;
    /// Frames and inquiries take turns.
    bool inquired_last_ = false;

    /// Last, so that it stops before the frames that it draws to are freed.
    RenderThread thread_;
};

}  // namespace twinray::viewer
