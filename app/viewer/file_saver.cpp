#include "app/viewer/file_saver.hpp"

#include <utility>

#include "app/output/terminal.hpp"
#include "app/support/errors.hpp"
#include "os/files.hpp"

namespace twinray::viewer {

void require_writable_folder() {
    os::require_writable("twinray.json");
}

void FileSaver::save(std::string extension, std::function<std::string()> encode) {
    jobs_.emplace_back([extension = std::move(extension), encode = std::move(encode)](
                           const std::stop_token& /*a file is always finished*/) {
        return os::write_new_file(extension, encode()).string();
    });
}

void FileSaver::update(Notices& notices, bool wait) {
    while (!jobs_.empty() && (wait || jobs_.front().done())) {
        try {
            const std::string saved = "Saved " + jobs_.front().get();
            notices.post(Severity::news, saved);
            print(saved + '\n');
        } catch (const std::exception& error) {
            notices.post(Severity::error, message_of(error));
        }
        jobs_.erase(jobs_.begin());
    }
}

}  // namespace twinray::viewer
