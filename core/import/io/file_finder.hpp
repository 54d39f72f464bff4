#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace twinray::importer {

/// Told of each file that a model is found to refer to.
using FileListener = std::function<void(const std::filesystem::path&)>;

/// Finds the regular files that a model refers to, however the machine that saved it spelled them.
class FileFinder {
public:
    explicit FileFinder(const std::filesystem::path& model, FileListener listener = nullptr);

    /// The file at a path as written, in any letter case and with either slash. One that names a
    /// place on another machine is looked for beside the model.
    std::optional<std::filesystem::path> find(std::string_view written);

    /// `find`, and then ever shorter tails of the path: in the model's folder, in the folders
    /// within that, and in a `textures` folder next to it. A wrong guess at any other kind of file
    /// would give a wrong model with no sign of it.
    std::optional<std::filesystem::path> search_for_texture(std::string_view written);

private:
    using Found = std::optional<std::filesystem::path>;
    /// Folder entries, by their names in lower case.
    using Listing = std::multimap<std::string, std::filesystem::path>;

    Found try_spellings(std::string_view written, Found (FileFinder::*look)(const std::string&));
    Found as_written(const std::string& path);
    Found by_tails(const std::string& path);
    Found follow(std::filesystem::path from, const std::filesystem::path& steps);
    const Listing& list(const std::filesystem::path& folder);

    std::filesystem::path folder_;
    FileListener listener_;
    std::map<std::filesystem::path, Listing> listings_;
    /// The entries of the model's folder, and then those of the folders within it.
    std::optional<Listing> nearby_;
};

}  // namespace twinray::importer
