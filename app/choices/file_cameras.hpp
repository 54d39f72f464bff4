#pragma once

#include <optional>
#include <string_view>

#include "core/frame/camera.hpp"
#include "core/frame/request.hpp"
#include "core/import/model.hpp"

namespace twinray {

/// The range of a vertical field of view, in degrees.
inline constexpr double least_field_of_view = 1;
inline constexpr double most_field_of_view = 170;

/// What one of the file's cameras sees in a pose.
Camera file_camera(const Scene& scene, std::size_t index, const PoseRequest& pose = {});

/// Takes a name, or `#N` for the camera of that number. Throws an error that lists the cameras.
std::size_t find_camera(const Scene& scene, std::string_view name);

/// The first view of a model that is meant to be seen from inside; nothing for one that should be
/// framed whole.
std::optional<Camera> opening_view(const Model& model, Camera lens = {});

}  // namespace twinray
