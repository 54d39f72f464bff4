#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace twinray {

/// The name under which output goes to standard output.
inline constexpr std::string_view standard_output = "/dev/stdout";

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};

using Stream = std::unique_ptr<std::FILE, CloseStream>;

/// A hidden file beside its destination, which it replaces in one step once it is whole. It is
/// removed if that never happens. Failures throw an error that names the destination and the cause.
class PendingFile {
public:
    explicit PendingFile(std::filesystem::path destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// Where the bytes are meanwhile, for another program to write to. It has the destination's
    /// extension.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    void write(std::string_view bytes);
    void commit();
    /// Takes the destination's name only if that is free, or else NAME-2, NAME-3 and so on.
    std::filesystem::path commit_as_new();

private:
    void flush();

    std::filesystem::path destination_;
    std::filesystem::path path_;
    int descriptor_ = -1;
};

/// Ends the process at once, whatever other threads are doing, and removes their pending files.
[[noreturn]] void exit_without_pending_files(int status);

/// Whether this is a pipe, a device or standard output, which can be written to but not replaced.
bool is_stream(const std::filesystem::path& file);

/// Throws now if `write_file` would be refused, so that no work is spent on it. Leaves no trace.
void require_writable(const std::filesystem::path& file);

/// Writes the file whole or not at all. A pipe or a device is written to as it is.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Writes a whole file with an automatic name, such as `twinray-20270102-110813.png` for the
/// extension ".png", and returns its path. It never replaces a file.
std::filesystem::path write_new_file(std::string_view extension, std::string_view bytes,
                                     const std::filesystem::path& folder = {});

}  // namespace twinray
