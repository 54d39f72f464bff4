#include "app/viewer/models/file_watcher.hpp"

#include <utility>

namespace twinray::viewer {

FileWatcher::Stamp FileWatcher::Stamp::of(const std::filesystem::path& file) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(file, missing);
    const std::uintmax_t size = std::filesystem::file_size(file, missing);
    return {written, size, !missing};
}

void FileWatcher::add(const std::filesystem::path& file) {
    if (const Stamp stamp = Stamp::of(file); stamp.exists) files_.insert({file, {stamp, stamp}});
}

bool FileWatcher::has_changed(Time now) {
    if (has_changed_ || now - looked_at_ < interval) return has_changed_;
    looked_at_ = now;
    bool differs = false;
    bool is_steady = true;
    for (auto& [file, stamps] : files_) {
        const Stamp stamp = Stamp::of(file);
        differs |= stamp.exists && stamp != stamps.read;
        is_steady &= std::exchange(stamps.last_seen, stamp) == stamp;
    }
    return has_changed_ = differs && is_steady;
}

void FileWatcher::accept() {
    for (auto& [file, stamps] : files_) stamps.read = stamps.last_seen;
    has_changed_ = false;
}

}  // namespace twinray::viewer
