#include "core/import/io/file_finder.hpp"

#include <algorithm>

#include "core/import/io/text_encoding.hpp"

namespace twinray::importer {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> if_file(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable) ? std::optional(path) : std::nullopt;
}

}  // namespace

FileFinder::FileFinder(const fs::path& model, FileListener listener)
    : folder_(fs::absolute(model).parent_path()), listener_(std::move(listener)) {}

std::optional<fs::path> FileFinder::find(std::string_view written) {
    return try_spellings(written, &FileFinder::as_written);
}

std::optional<fs::path> FileFinder::search_for_texture(std::string_view written) {
    return try_spellings(written, &FileFinder::by_tails);
}

FileFinder::Found FileFinder::try_spellings(std::string_view written,
                                            Found (FileFinder::*look)(const std::string&)) {
    for (std::string spelling : {std::string(written), percent_decoded(written)}) {
        if (spelling.starts_with("file://")) spelling.erase(0, sizeof "file://" - 1);
        std::ranges::replace(spelling, '\\', '/');
        Found found = if_file(folder_ / spelling);
        if (!found) found = (this->*look)(spelling);
        if (found && listener_) listener_(*found);
        if (found) return found;
    }
    return std::nullopt;
}

FileFinder::Found FileFinder::as_written(const std::string& path) {
    const bool is_absolute = path.starts_with('/') || path.find(":/") == 1;
    return follow(folder_, is_absolute ? fs::path(path).filename() : fs::path(path));
}

FileFinder::Found FileFinder::by_tails(const std::string& path) {
    if (!nearby_) {
        nearby_ = list(folder_);
        for (const auto& [name, entry] : list(folder_)) {
            nearby_->insert(list(entry).begin(), list(entry).end());
        }
    }
    const fs::path whole = fs::path(path).relative_path();
    if (Found found = follow(folder_, whole)) return found;
    for (auto step = whole.begin(); step != whole.end(); ++step) {
        fs::path rest;
        for (auto later = std::next(step); later != whole.end(); ++later) rest /= *later;
        const auto [first, end] = nearby_->equal_range(lower_case(step->native()));
        for (auto start = first; start != end; ++start) {
            if (Found found = follow(start->second, rest)) return found;
        }
    }
    return follow(folder_, "../textures" / whole.filename());
}

FileFinder::Found FileFinder::follow(fs::path from, const fs::path& steps) {
    for (const fs::path& step : steps) {
        if (step == "." || step == "..") {
            from /= step;
            continue;
        }
        const Listing& entries = list(from);
        const auto entry = entries.find(lower_case(step.native()));
        if (entry == entries.end()) return std::nullopt;
        from = entry->second;
    }
    return if_file(from);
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

}  // namespace twinray::importer
