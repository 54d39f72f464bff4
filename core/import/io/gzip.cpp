#include "core/import/io/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

#include "core/import/error.hpp"
#include "core/import/io/text_encoding.hpp"

namespace twinray::importer {
namespace {

bool is_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1F\x8B\x08");
}

/// Appends the first member's content, and returns what follows it.
std::string_view inflate_member(std::string_view bytes, std::string& out,
                                const MemoryBudget& budget) {
    constexpr int gzip_header = 16;

    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + gzip_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    std::array<char, 1 << 16> buffer{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_in = reinterpret_cast<const Bytef*>(bytes.data()) + stream.total_in;
        stream.avail_in = std::min<std::size_t>(bytes.size() - stream.total_in, UINT_MAX);
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) fail("its gzip data is cut short");
        if (status != Z_OK && status != Z_STREAM_END) fail("its gzip data is corrupt");
        budget.check_bytes(3 * out.size());  // A string that grows has its old place and its new.
        out.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    return bytes.substr(stream.total_in);
}

}  // namespace

std::filesystem::path without_gz(std::filesystem::path path) {
    return lower_case(path.extension().native()) == ".gz" ? path.replace_extension() : path;
}

std::string_view gunzipped(std::string_view bytes, std::string& storage,
                           const MemoryBudget& budget) {
    if (!is_gzip(bytes)) return bytes;
    while (is_gzip(bytes)) bytes = inflate_member(bytes, storage, budget);
    return storage;
}

}  // namespace twinray::importer
