#pragma once

#include <filesystem>
#include <vector>

namespace twinray {

/// The folders of the process's control groups (version 1 or 2) and of all their parents, whose
/// limits bind it too. Some may not exist: a container sees its own group as the topmost one.
std::vector<std::filesystem::path> control_groups(const std::filesystem::path& membership_file,
                                                  const std::filesystem::path& mount);

}  // namespace twinray
