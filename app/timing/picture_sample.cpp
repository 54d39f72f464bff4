#include "app/timing/picture_sample.hpp"

#include <glib.h>
#include <zlib.h>

#include <array>
#include <vector>

namespace twinray {
namespace {

constexpr std::size_t sampled_pixels = picture_sample_size.area();
using RgbBytes = std::array<Bytef, 3 * sampled_pixels>;

/// Roberts's R2 sequence in fixed point. A grid could fall in step with a pattern in the picture.
Pixel sampled_pixel(const Image& frame, std::uint32_t index) {
    const auto along = [index](std::uint32_t step, int length) {
        const std::uint32_t fraction = index * step;
        return static_cast<int>(std::uint64_t{fraction} * length >> 32);
    };
    return frame.at(along(0xC13FA9A9, frame.size.width), along(0x91E10DA5, frame.size.height));
}

}  // namespace

std::string sample_pictures(std::span<const Image> frames) {
    RgbBytes bytes;
    for (std::size_t i = 0; i < sampled_pixels; ++i) {
        const glm::uvec4 channels = channels_of(sampled_pixel(frames[i % frames.size()], i));
        for (int c = 0; c < 3; ++c) bytes[3 * i + c] = channels[c];
    }
    uLongf length = compressBound(bytes.size());
    std::vector<Bytef> packed(length);
    compress(packed.data(), &length, bytes.data(), bytes.size());
    g_autofree char* text = g_base64_encode(packed.data(), length);
    return text;
}

std::optional<Image> decode_picture_sample(const std::string& text) {
    gsize packed_length = 0;
    g_autofree guchar* packed = g_base64_decode(text.c_str(), &packed_length);
    RgbBytes bytes;
    uLongf length = bytes.size();
    if (uncompress(bytes.data(), &length, packed, packed_length) != Z_OK || length != bytes.size())
        return std::nullopt;
    Image sample(picture_sample_size);
    for (std::size_t i = 0; i < sampled_pixels; ++i) {
        sample.pixels[i] = pixel_of({bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2], 255});
    }
    return sample;
}

}  // namespace twinray
