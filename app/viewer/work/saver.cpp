#include "app/viewer/work/saver.hpp"

#include <utility>

#include "app/errors.hpp"
#include "app/output/files.hpp"
#include "app/output/terminal.hpp"

namespace twinray::viewer {

void require_writable_folder() {
    require_writable("twinray.json");
}

void Saver::save(std::string extension, std::function<std::string()> encode) {
    jobs_.emplace_back([extension = std::move(extension), encode = std::move(encode)](
                           const std::stop_token& /*a file is always finished*/) {
        return write_new_file(extension, encode()).string();
    });
}

void Saver::update(Notices& notices, bool wait) {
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
