#pragma once

#include <filesystem>
#include <memory>

namespace twinray {

struct Environment;

/// Reads an equirectangular Radiance `.hdr` picture. Throws an error that names the file and cause.
std::shared_ptr<const Environment> load_environment(const std::filesystem::path& path);

}  // namespace twinray
