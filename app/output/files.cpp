#include "app/output/files.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

namespace twinray {
namespace {

namespace fs = std::filesystem;

/// Every pending file of the process, for an exit that runs no destructors.
struct PendingFiles {
    std::mutex mutex;
    std::set<fs::path> paths;
};

PendingFiles& pending_files() {
    static PendingFiles files;
    return files;
}

[[noreturn]] void fail(const fs::path& file, int error = errno) {
    throw std::system_error(error, std::generic_category(), "cannot write " + file.string());
}

void write_all(int descriptor, std::string_view bytes, const fs::path& file) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0) fail(file);
        bytes.remove_prefix(written);
    }
}

/// Where a symbolic link leads, so that the link survives the writing.
fs::path followed(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_symlink(file, ignored)) return file;
    return fs::weakly_canonical(file.parent_path() / fs::read_symlink(file));
}

/// Refuses a folder, a write-protected file and a name that the system does not allow.
void require_replaceable(const fs::path& file) {
    if (access(file.c_str(), W_OK) != 0 && errno != ENOENT) fail(file);
    if (!file.has_filename() || fs::is_directory(file)) fail(file, EISDIR);
}

/// Returns false if the new name is taken.
bool rename_if_free(const fs::path& from, const fs::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
    // Network file systems lack that flag, and a hard link is as safe.
    if (errno == EINVAL && link(from.c_str(), to.c_str()) == 0) return true;
    if (errno != EEXIST) fail(to);
    return false;
}

}  // namespace

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    path_ =
        followed(destination_).parent_path() /
        fmt::format(".twinray-{:08x}{}", std::random_device()(), destination_.extension().string());
    const std::scoped_lock lock(pending_files().mutex);
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail(destination_);
    pending_files().paths.insert(path_);
}

PendingFile::~PendingFile() {
    close(descriptor_);
    const std::scoped_lock lock(pending_files().mutex);
    unlink(path_.c_str());
    pending_files().paths.erase(path_);
}

void PendingFile::write(std::string_view bytes) {
    write_all(descriptor_, bytes, destination_);
}

void PendingFile::flush() {
    // Some file systems only find out here that the disk is full.
    if (fdatasync(descriptor_) != 0) fail(destination_);
}

void PendingFile::commit() {
    require_replaceable(destination_);
    struct stat old {};
    if (stat(destination_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
    flush();
    if (std::rename(path_.c_str(), followed(destination_).c_str()) != 0) fail(destination_);
}

fs::path PendingFile::commit_as_new() {
    flush();
    fs::path name = destination_;
    for (int copy = 2; !rename_if_free(path_, name); ++copy) {
        name.replace_filename(fmt::format("{}-{}{}", destination_.stem().string(), copy,
                                          destination_.extension().string()));
    }
    return name;
}

void exit_without_pending_files(int status) {
    // The lock is never released, so no thread can start another file or report one as lost.
    const std::scoped_lock lock(pending_files().mutex);
    for (const fs::path& path : pending_files().paths) unlink(path.c_str());
    std::_Exit(status);
}

bool is_stream(const fs::path& file) {
    std::error_code ignored;
    return file == standard_output || fs::is_other(file, ignored);
}

void require_writable(const fs::path& file) {
    if (file == standard_output) return;
    require_replaceable(file);
    if (!is_stream(file)) PendingFile(file).write("\n");
}

void write_file(const fs::path& file, std::string_view bytes) {
    if (file == standard_output) return write_all(STDOUT_FILENO, bytes, "to standard output");
    if (is_stream(file)) {
        const Stream stream(std::fopen(file.c_str(), "ae"));
        if (!stream) fail(file);
        write_all(fileno(stream.get()), bytes, file);
        return;
    }
    PendingFile pending(file);
    pending.write(bytes);
    pending.commit();
}

fs::path write_new_file(std::string_view extension, std::string_view bytes,
                        const fs::path& folder) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    PendingFile pending(folder / fmt::format("twinray-{:%Y%m%d-%H%M%S}{}", local, extension));
    pending.write(bytes);
    return pending.commit_as_new();
}

}  // namespace twinray
