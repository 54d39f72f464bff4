#pragma once

#include <filesystem>
#include <vector>

// The models that were opened last, as lines in a file that all of a user's viewers share.

namespace twinray::viewer {

/// In the user's XDG state folder; empty if there is none.
std::filesystem::path usual_recent_list();

/// Newest first, and only those that still exist.
std::vector<std::filesystem::path> recent_files(const std::filesystem::path& list);

/// Does nothing for a built-in scene, or if the list cannot be written.
void note_recent_file(const std::filesystem::path& list, const std::filesystem::path& model);

}  // namespace twinray::viewer
