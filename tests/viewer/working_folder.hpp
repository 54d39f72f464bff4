#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace twinray::viewer {

/// An empty folder that is the current one for as long as it lives, since the viewer saves there.
class WorkingFolder {
public:
    WorkingFolder() {
        std::string name = std::filesystem::temp_directory_path() / "twinray-viewer-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a folder");
        std::filesystem::current_path(path_ = name);
    }
    WorkingFolder(const WorkingFolder&) = delete;
    WorkingFolder& operator=(const WorkingFolder&) = delete;
    ~WorkingFolder() {
        std::error_code ignored;
        std::filesystem::current_path(previous_, ignored);
        std::filesystem::remove_all(path_, ignored);
    }

    /// The finished files with automatic names that end this way.
    [[nodiscard]] std::vector<std::filesystem::path> saved(std::string_view ending) const {
        std::vector<std::filesystem::path> files;
        for (const auto& entry : std::filesystem::directory_iterator(path_)) {
            const std::string name = entry.path().filename();
            if (name.starts_with("twinray-") && name.ends_with(ending)) files.push_back(entry);
        }
        return files;
    }

private:
    std::filesystem::path previous_ = std::filesystem::current_path();
    std::filesystem::path path_;
};

}  // namespace twinray::viewer
