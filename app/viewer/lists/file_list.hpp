#pragma once

#include <filesystem>
#include <vector>

#include "app/viewer/lists/search_list.hpp"

namespace twinray::viewer {

/// The Open dialog: recent files, and a folder's subfolders and models. The query filters them,
/// after any folder that it names up to its last slash.
class FileList final : public SearchList {
public:
    FileList(std::filesystem::path folder, std::vector<std::filesystem::path> recent);

    [[nodiscard]] std::string title() const override;
    [[nodiscard]] std::size_t size() const override { return rows_.size(); }
    [[nodiscard]] ListRow row(std::size_t index) const override { return rows_.at(index).row; }
    [[nodiscard]] Action click_action() const override { return Action::activate; }
    void act(Viewer& viewer, Action action, std::size_t index) override;

private:
    struct Entry {
        std::filesystem::path path;
        bool is_folder;
        ListRow row;
    };

    void search() override;

    std::filesystem::path folder_;
    /// They are listed until the user goes to another folder.
    std::vector<std::filesystem::path> recent_;
    std::vector<Entry> rows_;
};

}  // namespace twinray::viewer
