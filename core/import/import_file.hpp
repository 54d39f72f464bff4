#pragma once

#include "core/import/draft.hpp"

namespace twinray::importer {

struct ImportRequest {
    std::filesystem::path path;
    MemoryBudget budget = {};
    /// Told a stage's name and the share of the whole load that is done, from any thread.
    std::function<void(std::string_view stage, float done)> progress = [](auto, auto) {};
    FileListener on_file = nullptr;
    /// The set of materials to use, if the file has one of this name.
    std::string variant = {};
};

/// A finished graph, and what was left out of it.
struct Imported {
    SceneGraph graph;
    /// In every copy.
    std::size_t dropped_triangles = 0;
    std::vector<std::string> warnings = {};
    std::vector<std::string> variants = {};
};

/// Reads a file and repairs it into a graph. Throws with the cause alone, without the file's name.
Imported import_file(const ImportRequest& request);

/// The part of `import_file` that follows the reader.
Imported finish(Draft draft, const ImportRequest& request, FileFinder& files);

}  // namespace twinray::importer
