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

std::string_view why_not_found(std::string_view written) {
    return is_utf8(written)
               ? "it was not found"
               : "its name is in a Windows code page, and no file fits it, or several do";
}

FileFinder::FileFinder(const fs::path& model, FileListener listener)
    : folder_(fs::absolute(model).parent_path()), listener_(std::move(listener)) {}

std::optional<fs::path> FileFinder::find(std::string_view written) {
    return try_spellings(written, &FileFinder::as_written);
}

std::optional<fs::path> FileFinder::search_for_texture(std::string_view written) {
    Found found = try_spellings(written, &FileFinder::by_tails);
    if (!fs::path(written).has_extension()) return found;
    for (const char* format :
         {"png", "jpg", "jpeg", "tga", "webp", "bmp", "tif", "tiff", "dds", "exr"}) {
        if (found) break;
        found = try_spellings(fs::path(written).replace_extension(format).native(),
                              &FileFinder::by_tails);
    }
    return found;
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
        for (const fs::path& start : named(*nearby_, *step)) {
            if (Found found = follow(start, rest)) return found;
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
        const std::vector<fs::path> entries = named(list(from), step);
        if (entries.empty()) return std::nullopt;
        from = entries.front();
    }
    return if_file(from);
}

std::vector<fs::path> FileFinder::named(const Listing& entries, const fs::path& name) {
    const std::string key = name_key(name.native());
    std::vector<fs::path> found;
    for (auto [entry, end] = entries.equal_range(key); entry != end; ++entry) {
        found.push_back(entry->second);
    }
    if (!found.empty() || is_utf8(key)) return found;
    for (const auto& [other, path] : entries) {
        if (is_utf8(other) && fits_code_page(other, key)) found.push_back(path);
    }
    if (found.size() > 1) found.clear();
    return found;
}

const FileFinder::Listing& FileFinder::list(const fs::path& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        std::error_code not_a_folder;
        for (const auto& entry : fs::directory_iterator(folder, not_a_folder)) {
            listing->second.emplace(name_key(entry.path().filename().native()), entry.path());
        }
    }
    return listing->second;
}

}  // namespace twinray::importer
