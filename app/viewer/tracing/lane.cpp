#include "app/viewer/tracing/lane.hpp"

#include <algorithm>
#include <utility>

namespace twinray::viewer {
namespace {

/// A view counts as moving for this long after a change, which bridges the gaps in a drag.
constexpr Seconds settling_time{0.15};

/// A racing engine delivers no oftener than a display can show. Presenting a thousand frames a
/// second would slow it down, and take a core from its rival.
constexpr Seconds race_delivery_interval{1.0 / 60};

/// A GPU takes turns between tracing and presenting, so overlapping them gains nothing and inflates
/// the trace time. Frames shorter than this are traced on the event thread, between presents, which
/// also saves two hand-overs that would last as long as the frame.
constexpr Seconds quick_frame{0.008};

/// Whether two requests differ only in ways that change from one frame to the next.
bool same_settings(const FrameRequest& a, FrameRequest b) {
    b.camera = a.camera;
    b.light = a.light;
    b.size = a.size;
    return a == b;
}

}  // namespace

Lane::Lane(EngineKind kind, Presenter& presenter, Wakeup& wakeup, std::optional<float> target_fps)
    : wakeup_(wakeup), chain_(presenter, kind), scaler_(target_fps), tracer_(wakeup) {}

bool Lane::update(const std::shared_ptr<Engine>& engine, const FrameRequest& view, bool racing,
                  Time now) {
    follow(view, now);
    bool fresh = take_delivery(now);
    if (const auto request = tracer_.busy() ? std::nullopt : next_request(racing, now)) {
        quick_ = quick_ && !racing && request->samples.count == 0 && request->size == ordered_.size;
        if (quick_ && !fresh) {
            tracer_.run_here(order(engine, *request, now));
            fresh = take_delivery(now);
        }
        if (quick_) {
            wakeup_.ring();
        } else {
            TraceOrder next = order(engine, *request, now);
            if (racing) next.at_least = race_delivery_interval;
            tracer_.start(std::move(next));
        }
    }
    // Only now, so that the upload and the present overlap the next trace.
    if (fresh) chain_.close_front();
    return fresh;
}

TraceOrder Lane::order(const std::shared_ptr<Engine>& engine, const FrameRequest& request,
                       Time now) {
    const Destination destination = chain_.open_back(request.size);
    copies_ = destination.needs_copy;
    quick_ = false;
    ordered_ = request;
    ordered_at_ = now;
    if (request.samples.count > 0) delivered_at_.reset();
    return {engine, request, destination};
}

void Lane::pause() {
    view_.reset();
    quick_ = false;
    refinement_ = {};
    tracer_.cancel();
    tracer_.collect();
}

void Lane::follow(const FrameRequest& view, Time now) {
    if (view_ == view) return;
    const bool new_settings = !view_ || !same_settings(*view_, view);
    // A moving frame is let finish, or a slow engine would never show one.
    if (new_settings || refining()) tracer_.cancel();
    if (new_settings) {
        quick_ = false;
        delivered_at_.reset();
    }
    if (new_settings || refinement_.done() > 0) meter_.restart(/*keep_figures=*/!new_settings);
    view_ = view;
    view_changed_at_ = now;
    view_shown_ = false;
    refinement_ = {};
}

bool Lane::take_delivery(Time now) {
    const std::optional<TraceCost> cost = tracer_.collect();
    if (!cost) return false;
    if (ordered_.samples.count > 0) {
        refinement_.advance(cost->seconds);
        if (refinement_.done() < Refinement::least_shown) return false;
    } else {
        if (picture() != nullptr && picture()->size() != ordered_.size) meter_.restart(true);
        // `now` was read a moment before the frame was collected.
        meter_.add(*cost,
                   std::max(now - delivered_at_.value_or(ordered_at_), Seconds(cost->seconds)));
        delivered_at_ = now;
        scaler_.observe(ordered_.size, view_->size, cost->seconds / cost->frames);
        view_shown_ = view_ == ordered_;
    }
    chain_.flip();
    quick_ = ordered_.samples.count == 0 && picture()->is_shared() &&
             cost->seconds < quick_frame.count();
    return true;
}

std::optional<FrameRequest> Lane::next_request(bool racing, Time now) const {
    FrameRequest request = *view_;
    if (racing) return request;
    if (now - view_changed_at_ < settling_time) {
        request.size = scaler_.scaled(request.size);
    } else if (request.is_studio() && view_shown_) {
        if (refinement_.converged()) return std::nullopt;
        request.samples = refinement_.next();
    }
    return request;
}

}  // namespace twinray::viewer
