#include "app/viewer/camera/flight_recorder.hpp"

#include <cmath>
#include <utility>

namespace twinray::viewer {
namespace {

/// A path is interpolated, so it needs no key for each of a thousand frames a second.
constexpr Seconds key_interval{1.0 / 60};

}  // namespace

FlightRecorder::FlightRecorder(std::optional<CameraPath> path)
    : last_flight_(std::move(path)), replaying_(last_flight_.has_value()) {}

Seconds FlightRecorder::recorded() const {
    return Seconds(recording_ ? recording_->duration() : 0);
}

std::optional<CameraPath> FlightRecorder::stop_recording() {
    std::optional<CameraPath> flight = std::exchange(recording_, std::nullopt);
    if (!flight || flight->keys().empty()) return std::nullopt;
    last_flight_ = flight;
    return flight;
}

bool FlightRecorder::toggle_replay() {
    replaying_ = !replaying_ && last_flight_;
    replay_start_.reset();
    return last_flight_.has_value();
}

void FlightRecorder::change_scene() {
    replay_start_.reset();
    hidden_ = nullptr;
    patterns_ = {};
}

std::optional<FrameRequest> FlightRecorder::replay(const Scene& scene, const FrameRequest& view,
                                                   Time now) {
    if (!replaying_ || !last_flight_) return std::nullopt;
    if (!replay_start_) {
        replaying_ = false;
        last_flight_->bind(scene);
        replaying_ = true;
        replay_start_ = now;
    }
    const double duration = last_flight_->duration();
    const double elapsed = (now - *replay_start_).count();
    return last_flight_->applied(duration > 0 ? std::fmod(elapsed, duration) : 0, view);
}

void FlightRecorder::record(const Scene& scene, const FrameRequest& view, Time now) {
    if (!recording_ || (!recording_->keys().empty() && now - recorded_at_ < key_interval)) return;
    // Naming the parts takes too long to do for every key.
    if (std::exchange(hidden_, view.pose.hidden) != hidden_)
        patterns_ = choice_of(scene, view.pose).parts;
    PoseRequest moment = view.pose;
    moment.hidden = nullptr;
    PoseChoice pose = choice_of(scene, moment);
    pose.parts = patterns_;
    recording_->record(now.time_since_epoch().count(),
                       {view.camera, view.light, view.section, view.exposure, view.surface, pose});
    recorded_at_ = now;
}

}  // namespace twinray::viewer
