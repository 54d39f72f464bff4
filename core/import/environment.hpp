#pragma once

#include <filesystem>
#include <stop_token>

#include "core/shading/environment.hpp"

namespace twinray {

/// Reads an equirectangular Radiance `.hdr` picture, whose brightest part becomes the key light.
/// Throws `Cancelled`, or an error that names the file and the cause.
std::shared_ptr<const Environment> load_environment(const std::filesystem::path& path,
                                                    const std::stop_token& stop = {});

}  // namespace twinray
