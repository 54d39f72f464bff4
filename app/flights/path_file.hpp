#pragma once

#include <filesystem>
#include <string>

#include "app/flights/camera_path.hpp"

namespace twinray {

/// The text of a path file, which is JSON.
std::string encode_path(const CameraPath& path);

/// Returns a path with at least one key, or throws an error that names the file and the cause.
CameraPath read_path(const std::filesystem::path& file);

}  // namespace twinray
