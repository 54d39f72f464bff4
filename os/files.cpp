#include "os/files.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "os/mapped_file.hpp"

namespace twinray::os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file, int error = errno) {
    throw std::system_error(error, std::generic_category(), "cannot write " + file.string());
}

std::string path_of(const Descriptor& file) {
    return fmt::format("/proc/self/fd/{}", file.get());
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

}  // namespace

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    const fs::path folder = followed(destination_).parent_path() / ".";
    int number = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    // NFS, FAT and Windows drives have no unnamed files, so there the bytes wait in memory.
    if (number < 0 && errno == EOPNOTSUPP) number = memfd_create("twinray", MFD_CLOEXEC);
    if (number < 0) fail(destination_);
    file_ = Descriptor(number);
}

void PendingFile::write(std::string_view bytes) {
    if (!write_all(file_.get(), bytes)) fail(destination_);
}

bool PendingFile::appear_as(const fs::path& name) {
    // Some file systems only find out here that the disk is full.
    if (fdatasync(file_.get()) != 0) fail(destination_);
    const std::string unnamed = path_of(file_);
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
        return true;
    }
    const MappedFile waiting(unnamed);
    const Descriptor copy(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!copy && errno == EEXIST) return false;
    if (copy && write_all(copy.get(), waiting.bytes()) && fdatasync(copy.get()) == 0) return true;
    const int error = errno;
    if (copy) unlink(name.c_str());
    fail(destination_, error);
}

void PendingFile::commit() {
    require_replaceable(destination_);
    const fs::path place = followed(destination_);
    // Only a rename replaces a file in one step, so the new one has another name for a moment.
    fs::path other = place;
    do {
        other.replace_filename(fmt::format(".twinray-{:08x}", std::random_device()()));
    } while (!appear_as(other));
    struct stat old {};
    if (stat(place.c_str(), &old) == 0) chmod(other.c_str(), old.st_mode & ACCESSPERMS);
    if (std::rename(other.c_str(), place.c_str()) == 0) return;
    const int error = errno;
    unlink(other.c_str());
    fail(destination_, error);
}

fs::path PendingFile::commit_as_new() {
    fs::path name = destination_;
    for (int copy = 2; !appear_as(name); ++copy) {
        name.replace_filename(fmt::format("{}-{}{}", destination_.stem().string(), copy,
                                          destination_.extension().string()));
    }
    return name;
}

MemoryFile::MemoryFile(std::string_view bytes) : file_(memfd_create("twinray", MFD_CLOEXEC)) {
    if (!file_ || !write_all(file_.get(), bytes)) fail("a file in memory");
}

fs::path MemoryFile::path() const {
    return path_of(file_);
}

std::optional<FileId> identify(const fs::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return FileId(status.st_dev, status.st_ino);
}

FileStamp::FileStamp(fs::path file) : file_(std::move(file)), id_(identify(file_)) {
    std::error_code absent;
    size_ = fs::file_size(file_, absent);
    written_ = fs::last_write_time(file_, absent);
}

bool FileStamp::was_rewritten() const {
    const FileStamp now(file_);
    return id_ && now.id_ == id_ && (now.size_ != size_ || now.written_ != written_);
}

bool is_stream(const fs::path& file) {
    std::error_code ignored;
    return file == standard_output || fs::is_other(file, ignored);
}

void make_folders_for(const fs::path& file) {
    std::error_code error;
    fs::create_directories(fs::absolute(file).parent_path(), error);
    if (error) fail(file, error.value());
}

void require_writable(const fs::path& file) {
    if (file == standard_output) return;
    require_replaceable(file);
    if (!is_stream(file)) PendingFile(file).write("\n");
}

void write_file(const fs::path& file, std::string_view bytes) {
    if (file == standard_output) {
        if (!write_all(STDOUT_FILENO, bytes)) fail("to standard output");
    } else if (is_stream(file)) {
        const Descriptor stream(open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        if (!stream || !write_all(stream.get(), bytes)) fail(file);
    } else {
        PendingFile pending(file);
        pending.write(bytes);
        pending.commit();
    }
}

void overwrite(const fs::path& file, std::size_t offset, std::string_view bytes) {
    const Descriptor opened(open(file.c_str(), O_WRONLY | O_DSYNC | O_CLOEXEC));
    // The cache may hold the file in pieces of megabytes, each of which would become dirty whole.
    if (opened) posix_fadvise(opened.get(), 0, 0, POSIX_FADV_DONTNEED);
    if (!opened || lseek(opened.get(), static_cast<off_t>(offset), SEEK_SET) < 0 ||
        !write_all(opened.get(), bytes)) {
        fail(file);
    }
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

}  // namespace twinray::os
