#pragma once

#include <filesystem>
#include <map>

#include "app/support/clock.hpp"

namespace twinray::viewer {

/// Notices when the files of a model have been written again.
class FileWatcher {
public:
    static constexpr Seconds interval{0.5};

    /// Call it before the file is read.
    void add(const std::filesystem::path& file);

    /// Whether some file differs, and has been the same for two looks, so that its writer is done.
    /// It looks at most once in an interval, and stays true until `accept`.
    bool has_changed(Time now);
    /// Takes the files as they are for the ones that were read.
    void accept();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size;
        bool exists;

        static Stamp of(const std::filesystem::path& file);
        bool operator==(const Stamp&) const = default;
    };
    struct Stamps {
        Stamp read;
        Stamp last_seen;
    };

    std::map<std::filesystem::path, Stamps> files_;
    Time looked_at_;
    bool has_changed_ = false;
};

}  // namespace twinray::viewer
