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

void FlightRecorder::update(CameraController& controller, Time now) {
    if (controller.take_steered()) replaying_ = false;
    if (replaying_) {
        if (!replay_start_) replay_start_ = now;
        const double duration = last_flight_->duration();
        const double elapsed = (now - *replay_start_).count();
        const Viewpoint viewpoint =
            last_flight_->at(duration > 0 ? std::fmod(elapsed, duration) : 0);
        controller.set_spinning(false);
        controller.place(viewpoint.camera);
        controller.place_light(viewpoint.light);
    }
    if (recording_ && (recording_->keys().empty() || now - recorded_at_ >= key_interval)) {
        recording_->record(now.time_since_epoch().count(),
                           {controller.camera(), controller.light()});
        recorded_at_ = now;
    }
}

}  // namespace twinray::viewer
