#include "os/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "os/descriptor.hpp"

namespace twinray::os {
namespace {

[[noreturn]] void fail_with_errno() {
    if (errno == ENOMEM) throw std::bad_alloc();
    std::string reason = std::generic_category().message(errno);
    reason[0] = static_cast<char>(std::tolower(reason[0]));
    throw std::runtime_error(reason);
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) fail_with_errno();
    if (S_ISDIR(status.st_mode)) throw std::runtime_error("it is a folder");
    if (!S_ISREG(status.st_mode)) throw std::runtime_error("it is not a regular file");
    size_ = status.st_size;
    if (size_ == 0) return;
    void* start = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) fail_with_errno();
    start_.reset(static_cast<char*>(start), [size = size_](char* p) { munmap(p, size); });
}

void prefer_huge_pages(void* data, std::size_t bytes) {
    if (std::align(huge_page_bytes, huge_page_bytes, data, bytes) == nullptr) return;
    madvise(data, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace twinray::os
