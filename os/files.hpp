#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "os/descriptor.hpp"

namespace twinray::os {

/// The name under which output goes to standard output.
inline constexpr std::string_view standard_output = "/dev/stdout";

/// A file that has no name until it is whole, so that nothing is left of it however the process
/// ends. Failures throw an error that names the destination and the cause.
class PendingFile {
public:
    explicit PendingFile(std::filesystem::path destination);

    /// For another program to write to.
    [[nodiscard]] int descriptor() const { return file_.get(); }
    void write(std::string_view bytes);

    /// Takes the destination's place in one step.
    void commit();

    /// Takes the destination's name only if that is free, or else NAME-2, NAME-3 and so on.
    std::filesystem::path commit_as_new();

private:
    /// Returns false if the name is taken.
    bool appear_as(const std::filesystem::path& name);

    std::filesystem::path destination_;
    Descriptor file_;
};

/// Bytes that have a path while this exists, for a library that reads nothing else.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes);

    [[nodiscard]] std::filesystem::path path() const;

private:
    Descriptor file_;
};

/// The same for all of a file's names and links.
using FileId = std::pair<std::uintmax_t, std::uintmax_t>;

/// Nothing unless a regular file is there.
std::optional<FileId> identify(const std::filesystem::path& file);

/// Remembers how a file is now.
class FileStamp {
public:
    explicit FileStamp(std::filesystem::path file);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// Whether it has been written to since. Those who have it open do not see a new file that
    /// takes its name, so that does not count.
    [[nodiscard]] bool was_rewritten() const;

private:
    std::filesystem::path file_;
    std::optional<FileId> id_;
    std::uintmax_t size_;
    std::filesystem::file_time_type written_;
};

/// Whether this is a pipe, a device or standard output, which can be written to but not replaced.
bool is_stream(const std::filesystem::path& file);

/// Makes the folders that a file's path names. Throws as a failure to write the file would.
void make_folders_for(const std::filesystem::path& file);

/// Throws now if `write_file` would be refused, so that no work is spent on it. Leaves no trace.
void require_writable(const std::filesystem::path& file);

/// Writes the file whole or not at all. A pipe or a device is written to as it is.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Replaces some of a regular file's bytes in place, and waits until they are on the disk.
void overwrite(const std::filesystem::path& file, std::size_t offset, std::string_view bytes);

/// Writes a whole file with an automatic name, such as `twinray-20270102-110813.png` for the
/// extension ".png", and returns its path. It never replaces a file.
std::filesystem::path write_new_file(std::string_view extension, std::string_view bytes,
                                     const std::filesystem::path& folder = {});

}  // namespace twinray::os
