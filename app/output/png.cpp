#include "app/output/png.hpp"

#include <tbb/parallel_for.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string_view>
#include <vector>

// libpng writes on one thread, which takes longer than tracing the picture. Here strips of rows are
// compressed in parallel, and joined into one zlib stream as pigz does.

namespace twinray {
namespace {

using namespace std::string_literals;

/// Strips do not depend on the number of threads, so neither does the file.
constexpr int strip_pixels = 1 << 17;

constexpr char rgb_colour_type = 2;
constexpr char rgba_colour_type = 6;
constexpr char up_filter = 2;

std::string big_endian(std::uint32_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16),
            static_cast<char>(word >> 8), static_cast<char>(word)};
}

const Bytef* bytes_of(std::string_view text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

std::string chunk(const char* type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

/// Each row as its difference from the one above.
template <int channels>
std::string filtered_rows(const Image& image, int first, int end) {
    const std::size_t width = image.size.width;
    const std::vector<Pixel> above_first(first == 0 ? width : 0);
    std::string rows((end - first) * (1 + channels * width), up_filter);
    char* out = rows.data();
    for (int y = first; y < end; ++y) {
        const Pixel* row = &image.pixels[y * width];
        const Pixel* above = y == 0 ? above_first.data() : row - width;
        ++out;
        for (std::size_t x = 0; x < width; ++x, out += channels) {
            const auto change = [now = row[x], before = above[x]](int shift) {
                return static_cast<char>((now >> shift) - (before >> shift));
            };
            out[0] = change(16);
            out[1] = change(8);
            out[2] = change(0);
            if constexpr (channels == 4) out[3] = change(24);
        }
    }
    return rows;
}

/// Deflate blocks that end on a whole byte, so that others can follow.
std::string deflated(std::string_view rows, bool is_last) {
    constexpr int memory_level = 8;
    constexpr std::size_t room_for_flush = 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, memory_level, Z_RLE) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
    std::string blocks(deflateBound(&stream, rows.size()) + room_for_flush, 0);
    stream.next_in = const_cast<Bytef*>(bytes_of(rows));
    stream.avail_in = rows.size();
    stream.next_out = reinterpret_cast<Bytef*>(blocks.data());
    stream.avail_out = blocks.size();
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    blocks.resize(stream.total_out);
    return blocks;
}

struct Strip {
    std::string chunk;
    /// Of its filtered rows.
    uLong checksum = 0;
    z_off_t length = 0;
};

std::vector<Strip> strips_of(const Image& image, bool has_alpha) {
    const int height = image.size.height;
    const int strip_rows = pieces_to_cover(strip_pixels, image.size.width);
    std::vector<Strip> strips(pieces_to_cover(height, strip_rows));
    tbb::parallel_for(0, static_cast<int>(strips.size()), [&](int i) {
        const int first = i * strip_rows;
        const int end = std::min(first + strip_rows, height);
        const std::string rows =
            has_alpha ? filtered_rows<4>(image, first, end) : filtered_rows<3>(image, first, end);
        strips[i] = {chunk("IDAT", deflated(rows, end == height)),
                     adler32_z(1, bytes_of(rows), rows.size()), static_cast<z_off_t>(rows.size())};
    });
    return strips;
}

}  // namespace

std::string encode_png(const Image& image) {
    const bool has_alpha =
        std::ranges::any_of(image.pixels, [](Pixel pixel) { return pixel >> 24 != 255; });
    constexpr char bit_depth = 8;
    const std::string format{bit_depth, has_alpha ? rgba_colour_type : rgb_colour_type, 0, 0, 0};
    const std::string perceptual_intent(1, 0);
    const std::string zlib_header = "\x78\x01";

    std::string file =
        "\x89PNG\r\n\x1A\n"s +
        chunk("IHDR", big_endian(image.size.width) + big_endian(image.size.height) + format) +
        chunk("sRGB", perceptual_intent) + chunk("IDAT", zlib_header);
    uLong checksum = 1;
    for (const Strip& strip : strips_of(image, has_alpha)) {
        file += strip.chunk;
        checksum = adler32_combine(checksum, strip.checksum, strip.length);
    }
    file += chunk("IDAT", big_endian(checksum)) + chunk("IEND", "");
    return file;
}

}  // namespace twinray
