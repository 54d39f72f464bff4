#pragma once

#include <optional>

#include "app/choices/pose_choice.hpp"

namespace twinray {

/// The most stops by which users may change the exposure, either way.
inline constexpr float max_exposure = 20;

constexpr std::string_view name_of(SurfaceView view) {
    return surface_view_names.at(static_cast<std::size_t>(view));
}

enum class Coordinates { model, file };

/// The camera, light, pose and section as options give them, before the model is known. What is
/// empty was not given.
struct ViewChoice {
    /// Of the three points and the section.
    Coordinates coordinates = Coordinates::model;
    std::optional<glm::dvec3> eye = std::nullopt;
    std::optional<glm::dvec3> target = std::nullopt;
    std::optional<glm::dvec3> light = std::nullopt;
    PoseChoice pose = {};
    /// One of the file's, in place of the eye and the target.
    std::optional<std::string> camera = std::nullopt;
    std::optional<double> field_of_view = std::nullopt;
    bool orthographic = false;
    std::optional<double> roll = std::nullopt;
    std::optional<Section> section = std::nullopt;
    std::optional<bool> caps = std::nullopt;

    [[nodiscard]] bool places_camera() const { return eye || camera; }
    /// The camera with what is given of its lens.
    [[nodiscard]] Camera with_lens(Camera view = {}) const;

    // In model space. They throw for points that make no view of this scene.
    [[nodiscard]] std::optional<Camera> camera_in(const Scene& scene) const;
    [[nodiscard]] std::optional<glm::vec3> light_in(const Scene& scene) const;
    [[nodiscard]] std::optional<Section> section_in(const Scene& scene) const;

    /// Throws the same for model coordinates, which need no scene.
    void check() const;
};

/// The choice that brings exactly this request's camera, light, pose and section back.
ViewChoice choice_of(const Scene& scene, const FrameRequest& request);

}  // namespace twinray
