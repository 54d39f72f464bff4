#pragma once

#include "core/import/draft.hpp"

namespace twinray::importer {

struct ImportRequest {
    std::filesystem::path path;
    std::optional<UpAxis> up = std::nullopt;
    MemoryBudget budget = {};
    /// Told a stage's name and the share of the whole load that is done, from any thread.
    std::function<void(std::string_view stage, float done)> progress = [](auto, auto) {};
    FileListener on_file = nullptr;
};

/// A finished mesh, and a model that lacks only its name and the scene made from that mesh.
struct Imported {
    Mesh mesh;
    Model model;
};

/// Reads a file and repairs it into a mesh. Throws with the cause alone, without the file's name.
Imported import_file(const ImportRequest& request);

/// The part of `import_file` that follows the reader.
Imported finish(Draft draft, const ImportRequest& request, FileFinder& files);

}  // namespace twinray::importer
