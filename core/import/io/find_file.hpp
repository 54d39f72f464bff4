#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace twinray::importer {

/// Finds the files that a model refers to, however the machine that saved it spelled them.
class FileFinder {
public:
    explicit FileFinder(const std::filesystem::path& model);

    /// Tries the path as written. Then it tries ever shorter tails of it, in any letter case and
    /// with either kind of slash: in the model's folder, in the folders within that, and in a
    /// `textures` folder next to it.
    std::optional<std::filesystem::path> find(std::string_view written);

private:
    /// A folder's entries, by their names in lower case.
    using Listing = std::map<std::string, std::filesystem::path>;

    const Listing& list(const std::filesystem::path& folder);
    std::optional<std::filesystem::path> follow(std::filesystem::path folder,
                                                const std::filesystem::path& steps);
    std::optional<std::filesystem::path> find_tail(const std::filesystem::path& path);

    std::filesystem::path folder_;
    std::map<std::filesystem::path, Listing> listings_;
};

/// Undoes a URI's percent escapes.
std::string percent_decoded(std::string_view uri);

}  // namespace twinray::importer
