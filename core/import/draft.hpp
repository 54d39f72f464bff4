#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/geometry/geometry.hpp"
#include "core/import/limits.hpp"
#include "core/import/materials/images.hpp"
#include "core/import/model.hpp"

namespace twinray::importer {

/// What a reader is given.
struct InputFile {
    /// Without any `.gz`, so there may be no file of this name.
    std::filesystem::path path;
    /// The whole file, unpacked. Text is UTF-8 without a byte-order mark, unless the format asks
    /// for raw bytes.
    std::string_view bytes;
    FileFinder& files;
    MemoryBudget budget = {};
    /// Told the share of the file that has been read. It may be called from any thread.
    std::function<void(float done)> progress = [](float) {};
    /// The set of materials to use, if the file has one of this name.
    std::string_view variant = {};
};

/// What a reader delivers: the file's content with its indices checked, and nothing yet repaired.
struct Draft {
    /// What `Node::mesh` counts.
    std::vector<Geometry> geometries;
    /// A node has a transform or a matrix, not both. With no nodes, each geometry gets one.
    Hierarchy hierarchy;
    std::vector<Material> materials;
    ImageList images;
    /// Whether the format says what a texture's alpha and vertex colours do to a material.
    bool materials_are_exact = false;
    /// Set if the file states its up axis; the format's usual one stands in for it.
    std::optional<UpAxis> stated_up;
    /// Its vertices, to explain why there is nothing to show if no triangle joins them.
    std::size_t points = 0;
    /// What the file draws besides triangles.
    std::size_t lone_points = 0;
    std::size_t lines = 0;
    /// Free-form surfaces, which are not drawn.
    std::size_t surfaces = 0;
    /// Every texture that the file names, used or not, so that no output replaces one.
    std::vector<std::string> named_textures;
    /// Features that the file uses and that are ignored, which one warning names.
    std::set<std::string> not_drawn;
    std::vector<std::string> warnings;
    /// The names of its sets of materials.
    std::vector<std::string> variants;
};

}  // namespace twinray::importer
