#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace twinray::viewer {

// In order of name. A folder that cannot be read has none.
std::vector<std::filesystem::path> models_in(const std::filesystem::path& folder);
std::vector<std::filesystem::path> folders_in(const std::filesystem::path& folder);

/// The model after (1) or before (-1) this one by name in its folder, going round at the ends. The
/// built-in scenes count as a folder. Returns nothing if there is no other.
std::optional<std::string> neighbour_of(const std::string& source, int step);

/// What to open for a dropped path: the path itself, or the first model if it is a folder with any.
std::string model_in(const std::string& path);

}  // namespace twinray::viewer
