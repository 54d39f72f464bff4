#pragma once

#include <optional>

#include "core/frame/camera.hpp"
#include "core/frame/framing.hpp"

namespace twinray::viewer {

/// A point's place around a centre. Angles are in radians, as in the standard run.
struct Polar {
    double azimuth = 0;
    double elevation = 0;
    double distance = 1;

    static Polar of(glm::dvec3 offset);
    [[nodiscard]] glm::dvec3 offset() const;
    /// Stops just short of the poles, where "up" would flip.
    [[nodiscard]] Polar turned(glm::dvec2 angles) const;
};

/// Moves the camera's eye and target, in model space. No move changes its lens.
class OrbitCamera {
public:
    [[nodiscard]] const Camera& camera() const { return camera_; }

    /// Goes to the profile's first view, and stands back to fit until the user moves. With a
    /// distance, it goes to the standard orbit.
    void reset(std::optional<double> distance = std::nullopt);
    /// Goes to exactly this view.
    void place(const Camera& camera);
    /// Takes the field of view, the projection and the roll.
    void set_lens(const Camera& lens);
    /// The share of the distance at which the model fits that a fitted view stands at.
    void set_closeness(double share);
    /// Tells it what there is to show, and the picture's shape.
    void fit(const SweptProfile& profile, Size picture);
    /// Continues a glide.
    void advance(double seconds);

    /// Moves the eye around the target: x to the right, y upward, in radians.
    void orbit(glm::dvec2 angles);
    /// Orbits to the right, and keeps the model centred. It stands back as far as that ever needs.
    void spin(double angle);
    /// Turns the head: x to the right, y upward, in radians.
    void look(glm::dvec2 angles);
    /// Drags the scene right and down by shares of the picture's height.
    void pan(glm::dvec2 shift);
    /// x is to the right, y is the scene's up, and z is along the view.
    void fly(glm::dvec3 step);
    /// Keeps the direction of view.
    void move_eye_to(glm::dvec3 eye);
    /// Slides the target along the line of sight, unless that would change the picture.
    void set_target_distance(double distance);
    /// Scales the distance to a point, which keeps its place in the picture.
    void zoom(double factor, glm::dvec3 toward);

    /// Glides until the view is centred on a point, and orbits it from then on.
    void centre_on(glm::dvec3 point);
    /// Glides to a view of the whole of a profile, from the side that a direction points to.
    void frame(const SweptProfile& profile, glm::dvec3 side);

private:
    struct Orbit {
        glm::dvec3 target{0};
        Polar eye;
    };
    struct Glide {
        Orbit from;
        Orbit to;
        double done = 0;
    };

    [[nodiscard]] Polar arm() const { return Polar::of(camera_.eye - camera_.target); }
    [[nodiscard]] double least_distance() const;
    void refit();
    void take_over();
    void move_to(glm::dvec3 eye, glm::dvec3 target);
    void shift_by(glm::dvec3 step);
    void glide_to(Orbit orbit);

    Camera camera_;
    std::optional<Glide> glide_;
    /// Whether it keeps the profile framed, as it does until the user moves it.
    double closeness_ = 1;
    bool fits_ = false;
    SweptProfile profile_;
    Size picture_{1, 1};
};

}  // namespace twinray::viewer
