#include "app/viewer/session/flight_deck.hpp"

#include <cmath>
#include <utility>

namespace twinray::viewer {
namespace {

/// A path is interpolated, so it needs no key for each of a thousand frames a second.
constexpr Seconds key_interval{1.0 / 60};

}  // namespace

FlightDeck::FlightDeck(std::optional<CameraPath> path)
    : last_flight_(std::move(path)), replaying_(last_flight_.has_value()) {}

Seconds FlightDeck::recorded() const {
    return Seconds(recording_ ? recording_->duration() : 0);
}

std::optional<CameraPath> FlightDeck::stop_recording() {
    std::optional<CameraPath> flight = std::exchange(recording_, std::nullopt);
    if (!flight || flight->keys().empty()) return std::nullopt;
    last_flight_ = flight;
    return flight;
}

bool FlightDeck::toggle_replay() {
    replaying_ = !replaying_ && last_flight_;
    replay_start_.reset();
    return last_flight_.has_value();
}

void FlightDeck::update(Pilot& pilot, Time now) {
    if (pilot.take_steered()) replaying_ = false;
    if (replaying_) {
        if (!replay_start_) replay_start_ = now;
        const double duration = last_flight_->duration();
        const double elapsed = (now - *replay_start_).count();
        const Pose pose = last_flight_->at(duration > 0 ? std::fmod(elapsed, duration) : 0);
        pilot.set_spinning(false);
        pilot.place(pose.camera);
        pilot.place_light(pose.light);
    }
    if (recording_ && (recording_->keys().empty() || now - recorded_at_ >= key_interval)) {
        recording_->record(now.time_since_epoch().count(), {pilot.camera(), pilot.light()});
        recorded_at_ = now;
    }
}

}  // namespace twinray::viewer
