#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/import/limits.hpp"

namespace twinray::importer {

/// The name of what a compressed file holds.
std::filesystem::path without_gz(std::filesystem::path path);

/// What gzip data holds, in `storage`. Other data is viewed where it is.
std::string_view gunzipped(std::string_view bytes, std::string& storage,
                           const MemoryBudget& budget);

}  // namespace twinray::importer
