#include <cmath>
#include <glm/gtc/type_precision.hpp>

#include "core/import/formats/light_image.hpp"
#include "core/import/io/byte_reader.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer {
namespace {

/// Three mantissas and their exponent.
using Rgbe = glm::u8vec4;

/// A row is either plain, or each channel in turn as runs after a four-byte mark.
void read_row(ByteReader& bytes, std::vector<Rgbe>& row) {
    const auto mark = ByteReader(bytes).read<Rgbe>();
    if (mark.x != 2 || mark.y != 2 || std::size_t(mark.z << 8 | mark.w) != row.size()) {
        for (Rgbe& texel : row) texel = bytes.read<Rgbe>();
        return;
    }
    bytes.take(sizeof mark);
    for (int channel = 0; channel < 4; ++channel) {
        for (std::size_t x = 0; x < row.size();) {
            const unsigned code = bytes.read<std::uint8_t>();
            const bool repeats = code > 128;
            const std::size_t count = repeats ? code - 128 : code;
            if (x + count > row.size()) fail("it is corrupt");
            const std::string_view run = bytes.take(repeats ? 1 : count);
            for (std::size_t i = 0; i < count; ++i) row[x++][channel] = run[repeats ? 0 : i];
        }
    }
}

}  // namespace

LightImage read_radiance(std::string_view file) {
    TextScanner header(file);
    double exposure = 1;
    std::string_view rows;
    for (; !rows.ends_with('Y') || rows.size() != 2; header.skip_line()) {
        if (!header.find_word()) fail("it is cut short");
        std::string_view line = TextScanner(header).rest_of_line();
        if (line.starts_with("EXPOSURE=")) exposure *= TextScanner(line.substr(9)).number();
        if (line.starts_with("FORMAT=") && line.ends_with("xyze")) fail("its colours are not RGB");
        rows = header.word();
        if (rows == "-Y" || rows == "+Y") break;
    }
    const std::size_t height = header.count();
    const bool mirrored = header.word() == "-X";
    const std::size_t width = header.count();
    LightImage::check_size(width, height);
    if (!(exposure > 0)) fail("its exposure is not above 0");
    header.skip('\r');
    header.skip('\n');
    // At best, eight bytes hold a run of 127 pixels.
    if (header.left() < width * height / 16) fail("it is cut short");

    ByteReader bytes(file.substr(file.size() - header.left()));
    LightImage image(width, height);
    std::vector<Rgbe> row(width);
    for (std::size_t y = 0; y < height; ++y) {
        read_row(bytes, row);
        glm::vec3* out = &image.texels[(rows == "-Y" ? y : height - 1 - y) * width];
        for (std::size_t x = 0; x < width; ++x) {
            const auto scale = static_cast<float>(std::ldexp(1 / exposure, row[x].w - 136));
            out[mirrored ? width - 1 - x : x] = glm::vec3(row[x]) * (row[x].w > 0 ? scale : 0);
        }
    }
    return image;
}

}  // namespace twinray::importer
