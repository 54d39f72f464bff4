#pragma once

#include <memory>
#include <optional>

#include "app/flights/camera_path.hpp"
#include "app/support/clock.hpp"

namespace twinray::viewer {

/// Records the views of a flight, and replays the last one over and over.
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
    void stop_replay() { replaying_ = false; }
    /// Parts and clips are found again by name.
    void change_scene();

    /// The view as the replay has it now, if one is going on. Throws, and ends the replay, if the
    /// scene lacks a part or a clip that the flight names.
    std::optional<FrameRequest> replay(const Scene& scene, const FrameRequest& view, Time now);
    /// Notes the view, if a flight is being recorded.
    void record(const Scene& scene, const FrameRequest& view, Time now);

private:
    std::optional<CameraPath> recording_;
    Time recorded_at_;
    /// The set of parts that was last recorded, and its names.
    std::shared_ptr<const PartSet> hidden_;
    PartPatterns patterns_;

    std::optional<CameraPath> last_flight_;
    bool replaying_ = false;
    /// Set once the flight is bound to the scene.
    std::optional<Time> replay_start_;
};

}  // namespace twinray::viewer
