#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/viewer/notices.hpp"
#include "core/background_task.hpp"

namespace twinray::viewer {

/// Throws if no file can be written to the current folder, so that no work is spent on one.
void require_writable_folder();

/// Encodes and writes files off the event thread, under new names in the current folder.
class FileSaver {
public:
    void save(std::string extension, std::function<std::string()> encode);
    /// Says what has been saved, or why not. With `wait`, that is everything.
    void update(Notices& notices, bool wait = false);

    [[nodiscard]] bool busy() const { return !jobs_.empty(); }

private:
    std::vector<BackgroundTask<std::string>> jobs_;
};

}  // namespace twinray::viewer
