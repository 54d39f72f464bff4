#include "app/viewer/lists/file_list.hpp"

#include <cstdlib>
#include <utility>

#include "app/output/terminal.hpp"
#include "app/viewer/input/actions.hpp"
#include "app/viewer/models/browsing.hpp"
#include "app/viewer/viewer.hpp"

namespace twinray::viewer {
namespace {

namespace fs = std::filesystem;

fs::path with_home(const std::string& typed) {
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

}  // namespace

FileList::FileList(fs::path folder, std::vector<fs::path> recent)
    : folder_(std::move(folder)), recent_(std::move(recent)) {
    search();
}

std::string FileList::title() const {
    return "Open · " + printable(folder_.string());
}

void FileList::search() {
    const fs::path typed = with_home(query());
    const std::string wanted = folded(typed.filename().string());
    rows_.clear();
    const auto add = [&](const fs::path& path, bool is_folder, std::string detail) {
        const std::string name = path.filename();
        if (folded(name).find(wanted) == std::string::npos) return;
        const Entry entry{
            path, is_folder, {printable(name) + (is_folder ? "/" : ""), std::move(detail)}};
        // Return opens the first row.
        rows_.insert(name == typed.filename() ? rows_.begin() : rows_.end(), entry);
    };
    if (!typed.has_parent_path()) {
        for (const fs::path& file : recent_) add(file, false, "recent");
    }
    const fs::path folder = folder_ / typed.parent_path();
    add(folder / "..", true, "up");
    for (const fs::path& inner : folders_in(folder)) add(inner, true, "");
    for (const fs::path& file : models_in(folder)) add(file, false, "");
}

void FileList::act(Viewer& viewer, Action action, std::size_t index) {
    current_ = index;
    if (action != Action::activate) return;
    const auto [path, is_folder, row] = rows_.at(index);
    if (is_folder) {
        folder_ = path.lexically_normal();
        recent_.clear();
        has_focus = true;
        return set_query("");
    }
    open(viewer, {path.lexically_normal(), viewer.settings.up});
    viewer.list.reset();
}

}  // namespace twinray::viewer
