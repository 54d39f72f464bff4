#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/engine.hpp"

namespace twinray::viewer {

/// Where the rays that meet the model do so.
using Picker = std::function<std::vector<PickHit>(std::span<const PickRay>)>;

/// A body that stays on floors and stairs, and stops at walls and drops. It feels its way with
/// rays, in model space. All its measures follow from the height of its eye.
class Walker {
public:
    /// On the surface of a hit, or on the floor before it if that is a wall or a ceiling. Returns
    /// nothing if there is no floor.
    static std::optional<Walker> standing_at(const PickHit& hit, double eye_height, Picker picker);

    [[nodiscard]] glm::dvec3 eye() const { return {feet_.x, eased_floor_ + eye_height_, feet_.z}; }
    [[nodiscard]] double eye_height() const { return eye_height_; }
    void scale(double factor) { eye_height_ *= factor; }

    /// Goes as far as it can along a level way, sliding along walls.
    void walk(const glm::dvec3& way);
    /// Lets the eye follow the feet up or down a step.
    void advance(double seconds);

private:
    Walker(const glm::dvec3& feet, double eye_height, Picker picker);

    [[nodiscard]] std::optional<double> floor_under(const glm::dvec3& feet) const;
    /// The shortest move out of the wall that the body is deepest in; zero if it touches none.
    [[nodiscard]] glm::dvec3 way_out_of_walls(const glm::dvec3& feet) const;
    void step(const glm::dvec3& way);

    glm::dvec3 feet_;
    double eased_floor_;
    double eye_height_;
    Picker picker_;
};

}  // namespace twinray::viewer
