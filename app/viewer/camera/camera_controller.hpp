#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include <span>
#include <vector>
#include "app/viewer/camera/orbit_camera.hpp"
#include "app/viewer/input/events.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

/// What a held key does to the camera or the light.
struct Motion {
    enum Kind { forward, right, up, look_right, look_up, hurry, turn_light, raise_light };

    Kind kind;
    /// 1 or -1.
    float sign = 1;

    [[nodiscard]] bool flies() const { return kind == forward || kind == right || kind == up; }

    bool operator==(const Motion&) const = default;
};

/// Turns the mouse, held keys and the passing of time into moves of the camera and the light.
class CameraController {
public:
    /// Where the rays that meet the model do so.
    using Picker = std::function<std::vector<PickHit>(std::span<const PickRay>)>;

    explicit CameraController(Picker picker);

    [[nodiscard]] Camera camera() const { return orbit_.camera(); }
    [[nodiscard]] glm::vec3 light() const { return light_; }
    [[nodiscard]] bool spinning() const { return spinning_; }
    [[nodiscard]] PickRay ray_under_pointer() const;
    /// Whether the user has moved the camera since the last call.
    bool take_steered();

    void set_spinning(bool on) { spinning_ = on; }
    void place(const Camera& camera) { orbit_.place(camera); }
    void face_model(std::optional<double> distance) { orbit_.reset(distance); }
    void place_light(glm::vec3 light) { light_ = light; }
    void reset();
    void view_along(int axis);
    /// Tells it what there is to show, and the size of each of the pictures that lie side by side.
    void fit(const SweptProfile& profile, Size picture);

    /// A key goes by its place on the keyboard.
    void hold(const std::string& key, Motion motion) { held_[key] = motion; }
    void release(const std::string& key) { held_.erase(key); }
    void handle(const ButtonEvent& event);
    void handle(const MotionEvent& event);
    void handle(const WheelEvent& event);
    /// Lets go of every key and button, whose release the window may never hear of.
    void release_all();

    void advance(double seconds);
    /// Acts as if a key had been held for this long.
    void apply(Motion motion, double seconds);

private:
    void steer();
    [[nodiscard]] bool hurrying() const;
    [[nodiscard]] std::optional<double> distance_along(const PickRay& ray) const;
    [[nodiscard]] double distance_to_view() const;
    void pace_flight(double seconds);

    Picker picker_;
    OrbitCamera orbit_;
    glm::vec3 light_ = standard_light;
    bool spinning_ = true;
    bool steered_ = false;
    Size picture_{1, 1};
    glm::vec2 pointer_{0};
    std::optional<Button> dragging_;
    std::map<std::string, Motion> held_;

    /// What sets the speed while a flying key is down.
    struct Pace {
        double distance = 0;
        /// It keeps a flight from slowing for ever in front of a wall.
        double least_distance = 0;
        double seconds_since_measured = 0;
    };
    std::optional<Pace> pace_;
};

}  // namespace twinray::viewer
