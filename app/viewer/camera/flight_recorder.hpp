#pragma once

#include <optional>

#include "app/flights/camera_path.hpp"
#include "app/support/clock.hpp"
#include "app/viewer/camera/camera_controller.hpp"

namespace twinray::viewer {

/// Records the controller's flight, and replays the last one over and over until the user takes
/// over.
class FlightRecorder {
public:
    /// Starts by replaying `path`, if there is one.
    explicit FlightRecorder(std::optional<CameraPath> path);

    [[nodiscard]] bool recording() const { return recording_.has_value(); }
    [[nodiscard]] bool replaying() const { return replaying_; }
    [[nodiscard]] Seconds recorded() const;

    void start_recording() { recording_.emplace(); }
    /// Returns the flight, or nothing if none was being recorded.
    std::optional<CameraPath> stop_recording();
    /// Returns false if there is nothing to replay.
    bool toggle_replay();

    /// Moves the controller along the replay and notes where the controller is.
    void update(CameraController& controller, Time now);

private:
    std::optional<CameraPath> recording_;
    Time recorded_at_;
    std::optional<CameraPath> last_flight_;
    bool replaying_ = false;
    std::optional<Time> replay_start_;
};

}  // namespace twinray::viewer
