#include "core/import/io/find_file.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/import/io/file.hpp"

namespace twinray::importer {

namespace fs = std::filesystem;

namespace {

bool is_file(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable);
}

}  // namespace

FileFinder::FileFinder(const fs::path& model) : folder_(fs::absolute(model).parent_path()) {}

std::optional<fs::path> FileFinder::find(std::string_view written) {
    for (std::string spelling : {std::string(written), percent_decoded(written)}) {
        if (spelling.starts_with("file://")) spelling.erase(0, sizeof "file://" - 1);
        std::replace(spelling.begin(), spelling.end(), '\\', '/');
        if (is_file(folder_ / spelling)) return folder_ / spelling;
        if (auto found = find_tail(spelling)) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> FileFinder::find_tail(const fs::path& path) {
    std::vector<fs::path> tails;
    for (const fs::path& step : path.relative_path()) {
        tails.emplace_back();
        for (fs::path& tail : tails) tail /= step;
    }
    std::vector<fs::path> folders{folder_};
    for (const auto& [name, entry] : list(folder_)) folders.push_back(entry);
    for (const fs::path& folder : folders) {
        for (const fs::path& tail : tails) {
            if (auto found = follow(folder, tail)) return found;
        }
    }
    return follow(folder_, "../textures" / path.filename());
}

std::optional<fs::path> FileFinder::follow(fs::path folder, const fs::path& steps) {
    for (const fs::path& step : steps) {
        if (step == "." || step == "..") {
            folder /= step;
            continue;
        }
        const Listing& entries = list(folder);
        const auto entry = entries.find(lower_case(step.native()));
        if (entry == entries.end()) return std::nullopt;
        folder = entry->second;
    }
    return is_file(folder) ? std::optional(folder) : std::nullopt;
}

const FileFinder::Listing& FileFinder::list(const fs::path& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        std::error_code not_a_folder;
        for (const auto& entry : fs::directory_iterator(folder, not_a_folder)) {
            listing->second.emplace(lower_case(entry.path().filename().native()), entry.path());
        }
    }
    return listing->second;
}

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        decoded += escaped ? static_cast<char>(code) : uri[i];
        if (escaped) i += 2;
    }
    return decoded;
}

}  // namespace twinray::importer
