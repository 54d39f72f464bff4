#include "core/import/io/file.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/import/error.hpp"

namespace twinray::importer {
namespace {

[[noreturn]] void fail_with_errno() {
    if (errno == ENOMEM) throw std::bad_alloc();
    fail("{}", lower_case(std::generic_category().message(errno)));
}

}  // namespace

void Descriptor::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

MappedFile::MappedFile(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (file.get() < 0 || fstat(file.get(), &status) != 0) fail_with_errno();
    if (S_ISDIR(status.st_mode)) fail("it is a folder");
    if (!S_ISREG(status.st_mode)) fail("it is not a regular file");
    size_ = status.st_size;
    if (size_ == 0) return;
    void* start = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) fail_with_errno();
    start_.reset(static_cast<char*>(start), [size = size_](char* p) { munmap(p, size); });
}

std::string_view as_utf8(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
    storage.resize(bytes.size() / 2 * 3);
    char* in = const_cast<char*>(bytes.data());
    char* out = storage.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = storage.size();
    const std::unique_ptr<void, int (*)(iconv_t)> codec(iconv_open("UTF-8", "UTF-16"), iconv_close);
    iconv(codec.get(), &in, &in_left, &out, &out_left);
    if (in_left > 1) fail("its UTF-16 text is corrupt at byte {}", bytes.size() - in_left);
    return {storage.data(), out};
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

}  // namespace twinray::importer
