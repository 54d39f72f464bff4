#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/input/events.hpp"
#include "app/viewer/input/navigator.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

/// Turns the mouse, held keys and the passing of time into moves of the camera and the light.
class Pilot {
public:
    /// How far along a ray the model is, if the ray meets it.
    using Picker = std::function<std::optional<float>(const Probe&)>;

    explicit Pilot(Picker picker);

    [[nodiscard]] Camera camera() const { return navigator_.camera(); }
    [[nodiscard]] glm::vec3 light() const { return light_; }
    [[nodiscard]] bool spinning() const { return spinning_; }
    /// Whether the user has moved the camera since the last call.
    bool take_steered();

    void set_spinning(bool on) { spinning_ = on; }
    void place(const Camera& camera) { navigator_.place(camera); }
    void face_model(std::optional<float> distance) { navigator_.reset(distance); }
    void place_light(glm::vec3 light) { light_ = light; }
    void reset();
    void view_along(int axis);
    /// Tells it the model's outline, and the size of each of the pictures that lie side by side.
    void fit(const Outline& outline, Size picture);

    /// Returns the key's command if it is one that acts once.
    std::optional<Command> handle(const KeyEvent& event);
    void handle(const ButtonEvent& event);
    void handle(const MotionEvent& event);
    void handle(const WheelEvent& event);
    /// Lets go of every key and button, whose release the window may never hear of.
    void release_all();

    void advance(float seconds);
    /// Acts as if a held action's key had been down for this long.
    void apply(Command command, float seconds);

private:
    void steer();
    [[nodiscard]] bool hurrying() const;
    [[nodiscard]] Probe ray_under_pointer() const;

    Picker picker_;
    Navigator navigator_;
    glm::vec3 light_ = standard_light;
    bool spinning_ = true;
    bool steered_ = false;
    Size picture_{1, 1};
    glm::vec2 pointer_{0};
    std::optional<Button> dragging_;
    /// By the key's position.
    std::map<std::string, Command> held_;
};

}  // namespace twinray::viewer
