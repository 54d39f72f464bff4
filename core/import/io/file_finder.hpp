#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace twinray::importer {

/// Told of each file that a model is found to refer to.
using FileListener = std::function<void(const std::filesystem::path&)>;

/// The cause to give when a `FileFinder` finds nothing.
std::string_view why_not_found(std::string_view written);

/// Finds the regular files that a model refers to, however the machine that saved it spelled them.
class FileFinder {
public:
    explicit FileFinder(const std::filesystem::path& model, FileListener listener = nullptr);

    /// The file at a path as written, in any letter case and with either slash. One that names a
    /// place on another machine is looked for beside the model. A name in a code page finds a
    /// file if only one fits it.
    std::optional<std::filesystem::path> find(std::string_view written);

    /// `find`, and then ever shorter tails of the path: in the model's folder, in the folders
    /// within that, and in a `textures` folder next to it; and then the same name in other image
    /// formats. A wrong guess at any other kind of file would give a wrong model with no sign of
    /// it.
    std::optional<std::filesystem::path> search_for_texture(std::string_view written);

private:
    using Found = std::optional<std::filesystem::path>;
    /// Folder entries, by the `name_key` of their names.
    using Listing = std::multimap<std::string, std::filesystem::path>;

    Found try_spellings(std::string_view written, Found (FileFinder::*look)(const std::string&));
    Found as_written(const std::string& path);
    Found by_tails(const std::string& path);
    Found follow(std::filesystem::path from, const std::filesystem::path& steps);
    /// The entries that a name stands for.
    static std::vector<std::filesystem::path> named(const Listing& entries,
                                                    const std::filesystem::path& name);
    const Listing& list(const std::filesystem::path& folder);

    std::filesystem::path folder_;
    FileListener listener_;
    std::map<std::filesystem::path, Listing> listings_;
    /// The entries of the model's folder, and then those of the folders within it.
    std::optional<Listing> nearby_;
};

}  // namespace twinray::importer
