#include "app/viewer/models/browsing.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <vector>

#include <array>
#include "core/builtin/builtin.hpp"
#include "core/import/model.hpp"

namespace twinray::viewer {
namespace {

namespace fs = std::filesystem;

/// Puts part9 before part10.
bool comes_before(const fs::path& a, const fs::path& b) {
    return strverscmp(a.filename().c_str(), b.filename().c_str()) < 0;
}

template <class Test>
std::vector<fs::path> entries_in(const fs::path& folder, const Test& is_wanted) {
    std::vector<fs::path> paths;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        if (is_wanted(entry, ignored)) paths.push_back(folder / entry.path().filename());
    }
    std::ranges::sort(paths, comes_before);
    return paths;
}

}  // namespace

std::vector<fs::path> models_in(const fs::path& folder) {
    return entries_in(folder, [](const fs::directory_entry& entry, std::error_code& error) {
        return is_model_file(entry.path()) && entry.is_regular_file(error);
    });
}

std::vector<fs::path> folders_in(const fs::path& folder) {
    return entries_in(folder, [](const fs::directory_entry& entry, std::error_code& error) {
        return !entry.path().filename().native().starts_with('.') && entry.is_directory(error);
    });
}

std::optional<std::string> neighbour_of(const std::string& source, int step) {
    const std::string fractal = fractal_name(default_fractal_level);
    const std::array<std::string_view, 4> built_in{chess_name, chess_game_name, room_name, fractal};
    const auto place =
        std::ranges::find(built_in, fractal_level(source) ? fractal : source) - built_in.begin();
    if (place < std::ssize(built_in))
        return std::string(built_in.at((place + built_in.size() + step) % built_in.size()));

    const fs::path file(source);
    std::vector<fs::path> others = models_in(file.parent_path());
    std::erase_if(others,
                  [&](const fs::path& other) { return other.filename() == file.filename(); });
    if (others.empty()) return std::nullopt;
    std::rotate(others.begin(), std::ranges::lower_bound(others, file, comes_before), others.end());
    return step > 0 ? others.front() : others.back();
}

std::string model_in(const std::string& path) {
    const std::vector<fs::path> models = models_in(path);
    return models.empty() ? path : models.front().string();
}

}  // namespace twinray::viewer
