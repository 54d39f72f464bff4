#pragma once

#include <filesystem>
#include <optional>

namespace twinray::cpu {

/// The tightest CPU quota on the process's control group and its parents (version 1 or 2), in
/// whole cores and at least 1. oneTBB honours affinity but not this.
std::optional<int> quota_cores(const std::filesystem::path& membership_file,
                               const std::filesystem::path& mount);

}  // namespace twinray::cpu
