#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/import/draft.hpp"

namespace twinray::importer {

struct Request {
    std::filesystem::path path;
    std::optional<UpAxis> up = std::nullopt;
    MemoryBudget budget = {};
};

/// A finished mesh, and a model that lacks only its name and the scene made from that mesh.
struct Imported {
    Mesh mesh;
    Model model;
};

/// Told a stage's name and the share of the whole load that is done.
using Progress = std::function<void(std::string_view stage, float done)>;

/// Reads a file and repairs it into a mesh, in this process. `progress` may be called from any
/// thread. Throws with the cause alone, without the file's name.
Imported import_file(const Request& request, const Progress& progress);

/// The part of `import_file` that follows the reader.
Imported finish(Draft draft, const Request& request, const Progress& progress);

}  // namespace twinray::importer
