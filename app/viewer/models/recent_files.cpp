#include "app/viewer/models/recent_files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

#include "os/files.hpp"

namespace twinray::viewer {

namespace fs = std::filesystem;

fs::path usual_recent_list() {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    if (state != nullptr && *state == '/') return fs::path(state) / "twinray/recent";
    return home != nullptr ? fs::path(home) / ".local/state/twinray/recent" : fs::path();
}

std::vector<fs::path> recent_files(const fs::path& list) {
    constexpr std::size_t most = 8;
    std::vector<fs::path> files;
    std::ifstream stream(list);
    for (std::string line; files.size() < most && std::getline(stream, line);) {
        if (os::identify(line)) files.emplace_back(line);
    }
    return files;
}

void note_recent_file(const fs::path& list, const fs::path& model) {
    if (list.empty() || !os::identify(model)) return;
    try {
        const fs::path newest = fs::canonical(model);
        std::string lines = newest.string() + '\n';
        for (const fs::path& file : recent_files(list)) {
            if (file != newest) lines += file.string() + '\n';
        }
        fs::create_directories(list.parent_path());
        os::write_file(list, lines);
    } catch (const std::runtime_error&) {
        // The list is a convenience, and a read-only home folder no fault.
        return;
    }
}

}  // namespace twinray::viewer
