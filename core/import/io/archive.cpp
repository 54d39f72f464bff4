#include "core/import/io/archive.hpp"

#include <zip.h>

#include "core/import/error.hpp"

namespace twinray::importer {

Archive::Archive(std::string_view bytes, MemoryBudget budget)
    : zip_(nullptr, zip_discard), budget_(budget) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (zip_) return;
    zip_source_free(source);
    fail("it is cut short or not a ZIP archive");
}

std::string Archive::first_name() const {
    const char* name = zip_get_name(zip_.get(), 0, 0);
    return name != nullptr ? name : "";
}

std::optional<std::string> Archive::read(std::string_view name) {
    const std::string member(name.substr(name.starts_with('/') ? 1 : 0));
    zip_stat_t info{};
    if (zip_stat(zip_.get(), member.c_str(), ZIP_FL_NOCASE, &info) != 0) return std::nullopt;
    budget_.check_bytes(info.size);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(zip_.get(), info.index, 0), zip_fclose);

    // The stated size may be false, so memory is touched only as data arrives.
    constexpr std::size_t piece = 1 << 16;
    std::string bytes;
    bytes.reserve(info.size + piece);
    zip_int64_t got = file ? 1 : -1;
    while (got > 0 && bytes.size() <= info.size) {
        const std::size_t size = bytes.size();
        bytes.resize(size + piece);
        got = zip_fread(file.get(), &bytes[size], piece);
        bytes.resize(size + std::max<zip_int64_t>(got, 0));
    }
    if (got != 0) fail("its part {} is corrupt", name);
    return bytes;
}

}  // namespace twinray::importer
