#include "core/import/io/archive.hpp"

#include <unzip.h>

#include "core/import/error.hpp"

namespace twinray::importer {

Archive::Archive(const std::filesystem::path& path, MemoryBudget budget)
    : zip_(unzOpen64(path.c_str()), unzClose), budget_(budget) {
    if (!zip_) fail("it is cut short or not a ZIP archive");
}

std::optional<std::string> Archive::read(std::string_view name) {
    constexpr int any_case = 2;
    const std::string member(name.substr(name.starts_with('/') ? 1 : 0));
    if (unzLocateFile(zip_.get(), member.c_str(), any_case) != UNZ_OK) return std::nullopt;
    unz_file_info64 info{};
    unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0);
    budget_.check_bytes(info.uncompressed_size);

    // The stated size may be false, so memory is touched only as data arrives.
    constexpr unsigned piece = 1 << 16;
    std::string bytes;
    bytes.reserve(info.uncompressed_size + piece);
    int got = unzOpenCurrentFile(zip_.get()) == UNZ_OK ? 1 : -1;
    while (got > 0) {
        const std::size_t size = bytes.size();
        bytes.resize(size + piece);
        got = unzReadCurrentFile(zip_.get(), &bytes[size], piece);
        bytes.resize(size + std::max(got, 0));
    }
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || got < 0) fail("its part {} is corrupt", name);
    return bytes;
}

}  // namespace twinray::importer
