#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "core/frame/camera.hpp"

namespace twinray::viewer {

/// A point's place around a centre. Angles are in radians, as in the standard run.
struct Polar {
    float azimuth = 0;
    float elevation = 0;
    float distance = 1;

    static Polar of(glm::vec3 offset);
    [[nodiscard]] glm::vec3 offset() const;
    /// Stops just short of the poles, where "up" would flip.
    void turn(glm::vec2 angles);
};

/// Moves the camera. Lengths are in scene units, so every model handles alike.
class OrbitCamera {
public:
    [[nodiscard]] Camera camera() const;

    /// Goes to the model's first view. With no distance, it stands back to fit until the user
    /// moves.
    void reset(std::optional<float> distance = std::nullopt);
    void place(const Camera& camera);
    /// Tells it the model's profile and the picture's shape.
    void fit(const SweptProfile& profile, Size picture);
    /// Continues a glide.
    void advance(float seconds);

    /// Moves the eye around the target: x to the right, y upward, in radians.
    void orbit(glm::vec2 angles);
    /// Turns the head: x to the right, y upward, in radians.
    void look(glm::vec2 angles);
    /// Drags the scene right and down by shares of the picture's height.
    void pan(glm::vec2 shift);
    /// x is to the right, y is the scene's up, and z is along the view.
    void fly(glm::vec3 step);
    /// Scales the distance to a point, which keeps its place in the picture.
    void zoom(float factor, glm::vec3 toward);
    /// Glides until the view is centred on a point, and orbits it from then on.
    void centre_on(glm::vec3 point);
    /// Glides to a view of the whole model from +X, +Y or +Z.
    void view_along(int axis);

private:
    struct Orbit {
        glm::vec3 target{0};
        Polar eye;
    };
    struct Glide {
        Orbit from;
        Orbit to;
        float done = 0;
    };

    void take_over();
    void move_target(glm::vec3 target);
    void glide_to(Orbit orbit);
    [[nodiscard]] glm::vec3 right() const;

    Orbit orbit_;
    std::optional<Glide> glide_;
    bool fitting_ = true;
    SweptProfile profile_{glm::vec3(0.577F)};
    Size picture_{1, 1};
};

}  // namespace twinray::viewer
