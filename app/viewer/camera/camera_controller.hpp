#pragma once

#include <map>
#include <optional>
#include <string>

#include <algorithm>
#include <span>
#include <vector>
#include "app/viewer/camera/orbit_camera.hpp"
#include "app/viewer/camera/walker.hpp"
#include "app/viewer/input/events.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

/// What a held key does to the camera or the light.
struct Motion {
    enum Kind { forward, right, up, look_right, look_up, hurry, slow, turn_light, raise_light };

    Kind kind;
    /// 1 or -1.
    float sign = 1;

    [[nodiscard]] bool flies() const { return kind == forward || kind == right || kind == up; }

    bool operator==(const Motion&) const = default;
};

/// Turns the mouse, held keys and the passing of time into moves of the camera and the light.
class CameraController {
public:
    explicit CameraController(Picker picker);

    [[nodiscard]] Camera camera() const { return orbit_.camera(); }
    [[nodiscard]] glm::vec3 light() const { return turned(light_, carried_angle()); }
    [[nodiscard]] bool spinning() const { return spinning_; }
    [[nodiscard]] bool holds(Motion::Kind kind) const;
    /// Empty unless it is walking.
    [[nodiscard]] const std::optional<Walker>& walker() const { return walker_; }
    /// In the picture that the pointer is on.
    [[nodiscard]] glm::dvec2 pointer() const;
    /// How many pixels from the pointer a thing is still pointed at.
    [[nodiscard]] double pointer_reach() const { return std::max(picture_.height / 80.0, 8.0); }
    [[nodiscard]] PickRay ray_under_pointer() const {
        return ray_through(camera(), picture_, pointer());
    }
    /// Whether the user has moved the camera since the last call.
    bool take_steered();

    void set_spinning(bool on) { spinning_ = on; }
    void place(const Camera& camera);
    void set_lens(const Camera& lens);
    void face_model(std::optional<double> distance) { orbit_.reset(distance); }
    void place_light(glm::vec3 light) { light_ = turned(light, -carried_angle()); }
    void reset_light() { light_ = standard_light; }
    /// A light that is carried goes round with the eye, and so lights the side that is seen.
    void set_carries_light(bool on);
    /// The share of the distance at which the model fits that a fitted view stands at.
    void set_closeness(double share) { orbit_.set_closeness(share); }
    void reset();
    /// Shows all from the side that a direction points to. The view from above is a plan, which is
    /// orthographic until the camera is turned.
    void view_from(glm::dvec3 side);
    /// Keeps the direction of view.
    void frame(const SweptProfile& profile);
    /// Starts walking. Returns false if there is no floor at the hit or before it.
    bool stand_at(const PickHit& hit, double eye_height);
    void stop_walking() { walker_.reset(); }
    /// Tells it what there is to show, and the size of each of the pictures that lie side by side,
    /// with `gap` pixels between them.
    void fit(const SweptProfile& profile, Size picture, int gap = 0);

    /// A key goes by its place on the keyboard.
    void hold(const std::string& key, Motion motion) { held_[key] = motion; }
    void release(const std::string& key) { held_.erase(key); }
    void point_at(glm::vec2 position) { pointer_ = position; }
    void handle(const ButtonEvent& event);
    void handle(const MotionEvent& event);
    void handle(const WheelEvent& event);
    /// Lets go of every key and button, whose release the window may never hear of.
    void release_all();

    void advance(double seconds);
    /// Acts as if a key had been held for this long.
    void apply(Motion motion, double seconds);

private:
    static glm::vec3 turned(glm::vec3 light, double angle);
    [[nodiscard]] double carried_angle() const;
    void steer();
    void leave_plan();
    void fly(Motion::Kind kind, double seconds);
    [[nodiscard]] std::optional<glm::dvec3> point_under_pointer() const;
    [[nodiscard]] double distance_to_view() const;
    void pace_flight(double seconds);

    Picker picker_;
    OrbitCamera orbit_;
    glm::vec3 light_ = standard_light;
    bool carries_light_ = false;
    bool spinning_ = true;
    bool steered_ = false;
    /// Whether it is orthographic only because it looks from above.
    bool shows_plan_ = false;
    std::optional<Walker> walker_;
    SweptProfile profile_;
    int gap_ = 0;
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
