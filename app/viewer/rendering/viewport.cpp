#include "app/viewer/rendering/viewport.hpp"

#include <algorithm>
#include <utility>

#include "app/engines/history.hpp"
#include "app/support/errors.hpp"

namespace twinray::viewer {
namespace {

/// A view counts as moving for this long after a change, which bridges the gaps in a drag.
constexpr Seconds settling_time{0.15};

/// A racing engine delivers no oftener than a display can show. Presenting a thousand frames a
/// second would slow it down, and take a core from its rival.
constexpr Seconds race_delivery_interval{1.0 / 60};

/// Whether the samples of one request are those of the other.
bool same_light(const FrameRequest& a, FrameRequest b) {
    b.exposure = a.exposure;
    b.selected = a.selected;
    return a == b;
}

/// Whether two requests differ only in ways that change from one frame to the next.
bool same_settings(const FrameRequest& a, FrameRequest b) {
    b.camera = a.camera;
    b.light = a.light;
    b.size = a.size;
    b.environment_turn = a.environment_turn;
    b.pose.seconds = a.pose.seconds;
    b.pose.explosion = a.pose.explosion;
    b.fill = a.fill;
    if (a.section && b.section) b.section->offset = a.section->offset;
    return same_light(a, b);
}

}  // namespace

Viewport::Viewport(const Contender& kind, Presenter& presenter, Wakeup& wakeup,
                   std::optional<float> target_fps)
    : kind_(kind),
      wakeup_(wakeup),
      chain_(presenter, *kind.type),
      second_chain_(presenter, *kind.type),
      scaler_(target_fps),
      thread_(wakeup) {}

int Viewport::least_samples_shown(const FrameRequest& view) {
    if (!view.denoise) return 64;
    return keeps_history(view) ? 32 : 16;
}

void Viewport::set_engine(std::shared_ptr<Engine> engine) {
    pause();
    build_.abandon();
    engine_ = std::move(engine);
}

void Viewport::build_engine(const std::shared_ptr<const Scene>& scene) {
    if (engine_ || building()) return;
    build_.start([this, scene](const std::stop_token& stop) -> std::shared_ptr<Engine> {
        return kind_.make(scene, stop);
    });
}

void Viewport::collect_engine() {
    try {
        if (auto built = build_.take()) engine_ = std::move(*built);
    } catch (const std::bad_alloc& error) {
        throw DeviceError(message_of(error));
    }
}

bool Viewport::update(const FrameRequest& view, Mode refined_mode, bool racing, Time now) {
    follow(view, refined_mode, now);
    const bool fresh = take_delivery(now);
    // A GPU takes turns between tracing and presenting, so overlapping them gains nothing and
    // inflates the trace time.
    waits_for_present_ = fresh && !racing && picture()->is_shared();
    if (waits_for_present_) {
        wakeup_.ring();
    } else if (!thread_.busy()) {
        start_next(racing, now);
    }
    // Only now, so that the upload and the present overlap the next trace.
    if (fresh) chain_.close_front();
    if (fresh && shows_second_) second_chain_.close_front();
    return fresh;
}

void Viewport::set_second_mode(std::optional<Mode> mode) {
    if (std::exchange(second_mode_, mode) != mode) pause();
}

void Viewport::ask(Inquiry inquiry) {
    inquiry_ = std::move(inquiry);
    wakeup_.ring();
}

void Viewport::start_next(bool racing, Time now) {
    const std::optional<FrameRequest> request = next_request(racing, now);
    inquired_last_ = inquiry_ && !(inquired_last_ && request);
    if (inquired_last_) {
        // The time that it takes is no frame's.
        delivered_at_.reset();
        ordered_at_ = now;
        thread_.start(engine_, std::exchange(inquiry_, nullptr));
    } else if (request) {
        order(*request, racing, now);
    }
}

void Viewport::order(const FrameRequest& request, bool racing, Time now) {
    RenderOrder order{engine_, request, chain_.open_back(request.size)};
    order.request.sleeps_while_waiting = racing || request.samples.count > 0;
    if (racing) order.at_least = race_delivery_interval;
    order.clip_is_playing = request.pose.seconds != ordered_.pose.seconds;
    if (second_mode_) order.second = {*second_mode_, second_chain_.open_back(request.size)};
    copies_ = order.destination.needs_copy;
    ordered_ = request;
    ordered_at_ = now;
    if (request.samples.count > 0) delivered_at_.reset();
    thread_.start(std::move(order));
}

void Viewport::pause() {
    view_.reset();
    inquiry_ = nullptr;
    waits_for_present_ = false;
    refinement_ = Refinement();
    thread_.cancel();
    thread_.collect();
}

void Viewport::follow(const FrameRequest& view, Mode refined_mode, Time now) {
    if (view_ == view && refined_mode_ == refined_mode) return;
    if (refinement_.done() > 0 && same_light(*view_, view) && refined_mode_ == refined_mode) {
        view_ = view;
        return;
    }
    const bool new_settings = !view_ || !same_settings(*view_, view);
    // A moving frame is let finish, or a slow engine would never show one.
    if (new_settings || refining()) thread_.cancel();
    if (new_settings) delivered_at_.reset();
    if (new_settings || refinement_.done() > 0) meter_.restart(/*keep_figures=*/!new_settings);
    view_ = view;
    refined_mode_ = refined_mode;
    view_changed_at_ = now;
    view_shown_ = false;
    refinement_ = Refinement();
}

bool Viewport::take_delivery(Time now) {
    const std::optional<RenderCost> cost = thread_.collect();
    if (!cost || inquired_last_) return false;
    if (ordered_.samples.count > 0) {
        refinement_.advance(cost->seconds);
        if (refinement_.done() < least_samples_shown(ordered_)) return false;
    } else {
        if (picture() != nullptr && picture()->size() != ordered_.size) meter_.restart(true);
        // `now` was read a moment before the frame was collected.
        meter_.add(*cost,
                   std::max(now - delivered_at_.value_or(ordered_at_), Seconds(cost->seconds)));
        delivered_at_ = now;
        scaler_.observe(ordered_.size, view_->size, cost->seconds / cost->frames,
                        keeps_history(ordered_));
        view_shown_ = ends_motion(ordered_);
    }
    chain_.flip();
    shows_second_ = second_mode_.has_value();
    if (shows_second_) second_chain_.flip();
    shown_camera_ = ordered_.camera;
    shows_refined_ = ordered_.samples.count > 0;
    return true;
}

/// A scaled frame is followed by one at full size, unless that would lose its history.
bool Viewport::ends_motion(FrameRequest delivered) const {
    if (keeps_history(delivered)) delivered.size = view_->size;
    return delivered == *view_;
}

std::optional<FrameRequest> Viewport::next_request(bool racing, Time now) const {
    FrameRequest request = *view_;
    if (racing || second_mode_) return request;
    if (now - view_changed_at_ < settling_time || (keeps_history(request) && !view_shown_)) {
        request.size = scaler_.scaled(request.size);
    } else if (request.is_studio() && view_shown_) {
        const bool is_developed =
            ordered_.exposure == request.exposure && ordered_.selected == request.selected;
        if (refinement_.complete() && is_developed) return std::nullopt;
        request.mode = refined_mode_;
        request.samples = refinement_.next();
    }
    return request;
}

}  // namespace twinray::viewer
