#pragma once

#include <array>
#include <filesystem>

#include "app/timing/results.hpp"

namespace twinray {

/// A result file that is kept up to date while runs are made, so that a crash loses only one. Each
/// of its lists ends in blank space, which new items overwrite: the file is always whole, and is
/// written anew only when a list has doubled.
class CheckpointFile {
public:
    explicit CheckpointFile(std::filesystem::path file) : file_(std::move(file)) {}

    /// The results may only have grown since the last call. Throws `std::system_error`, after
    /// which the next call writes everything.
    void update(const Results& results);

private:
    /// The blank space at the end of a list.
    struct Room {
        std::size_t offset = 0;
        std::size_t end = 0;
        bool follows_item = false;
    };

    /// Returns false if it does not fit.
    bool add(const Results& news);
    void rewrite(const Results& results);

    std::filesystem::path file_;
    /// What the file holds, unless it has to be written anew.
    std::optional<ResultCounts> saved_;
    std::array<Room, 3> rooms_;
};

}  // namespace twinray
