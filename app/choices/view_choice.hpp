#pragma once

#include <optional>

#include "app/choices/pose_choice.hpp"

namespace twinray {

/// The most stops by which users may change the exposure, either way.
inline constexpr float max_exposure = 20;

enum class Coordinates { model, file };

/// The camera, light and pose as options give them, before the model is known. What is empty was
/// not given.
struct ViewChoice {
    /// Of the three points.
    Coordinates coordinates = Coordinates::model;
    std::optional<glm::dvec3> eye = std::nullopt;
    std::optional<glm::dvec3> target = std::nullopt;
    std::optional<glm::dvec3> light = std::nullopt;
    PoseChoice pose = {};

    // In model space. They throw for points that make no view of this scene.
    [[nodiscard]] std::optional<Camera> camera_in(const Scene& scene) const;
    [[nodiscard]] std::optional<glm::vec3> light_in(const Scene& scene) const;

    /// Throws the same for model coordinates, which need no scene.
    void check() const;
};

/// The choice that brings exactly this request's camera, light and pose back.
ViewChoice choice_of(const Scene& scene, const FrameRequest& request);

}  // namespace twinray
