#include "app/output/png.hpp"

#include <libdeflate.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace twinray {
namespace {

/// Higher levels take several times as long for a few percent.
constexpr int compression_level = 2;

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Each row as its difference from the row above: PNG's "Up" filter.
template <std::size_t channels>
std::string filtered_rows(const Image& image) {
    constexpr char up_filter = 2;
    constexpr int shifts[] = {16, 8, 0, 24};
    const std::size_t row_bytes = 1 + channels * image.size.width;
    std::string rows(row_bytes * image.size.height, up_filter);
    tbb::parallel_for(0, image.size.height, [&](int y) {
        const std::size_t width = image.size.width;
        const Pixel* row = &image.pixels[y * width];
        char* out = &rows[y * row_bytes + 1];
        for (std::size_t x = 0; x < width; ++x) {
            const Pixel pixel = row[x];
            const Pixel above = y == 0 ? 0 : (row - width)[x];
#pragma GCC unroll 4
            for (std::size_t c = 0; c < channels; ++c) {
                *out++ = static_cast<char>((pixel >> shifts[c]) - (above >> shifts[c]));
            }
        }
    });
    return rows;
}

std::string deflated(std::string_view bytes) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto out = std::make_unique_for_overwrite<char[]>(room);
    return {out.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                out.get(), room)};
}

}  // namespace

std::string encode_png(const Image& image) {
    constexpr char bit_depth = 8;
    constexpr char rgb = 2;
    constexpr char rgba = 6;
    const bool opaque = std::all_of(image.pixels.begin(), image.pixels.end(),
                                    [](Pixel pixel) { return pixel >> 24 == 255; });
    std::string file = "\x89PNG\r\n\x1A\n";
    append_chunk(file, "IHDR",
                 big_endian(image.size.width) + big_endian(image.size.height) +
                     std::string{bit_depth, opaque ? rgb : rgba, 0, 0, 0});
    append_chunk(file, "IDAT",
                 deflated(opaque ? filtered_rows<3>(image) : filtered_rows<4>(image)));
    append_chunk(file, "IEND", "");
    return file;
}

}  // namespace twinray
