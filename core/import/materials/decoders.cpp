#include "core/import/materials/decoders.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <memory>

#include "core/import/error.hpp"
#include "core/import/modules/modules.hpp"

namespace twinray::importer {
namespace {

const stbi_uc* start_of(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

int length_of(std::string_view bytes) {
    return static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
}

Size measure_webp(std::string_view bytes) {
    Size size;
    WebPGetInfo(start_of(bytes), bytes.size(), &size.width, &size.height);
    return size;
}

Image decode_webp(std::string_view bytes, bool /*is_colour*/) {
    Image image(measure_webp(bytes));
    auto* bgra = reinterpret_cast<std::uint8_t*>(image.pixels.data());
    if (WebPDecodeBGRAInto(start_of(bytes), bytes.size(), bgra, image.pixels.size() * sizeof(Pixel),
                           image.size.width * sizeof(Pixel)) == nullptr) {
        fail("it is cut short or corrupt");
    }
    return image;
}

Size measure_with_stb(std::string_view bytes) {
    Size size;
    // stb never returns from some Radiance pictures that are cut short.
    if (stbi_is_hdr_from_memory(start_of(bytes), length_of(bytes)) ||
        !stbi_info_from_memory(start_of(bytes), length_of(bytes), &size.width, &size.height, {})) {
        fail("it is not a PNG, JPEG, WebP, TGA, BMP, TIFF, EXR or DDS image");
    }
    size.height = std::abs(size.height);  // A BMP that starts at the top has a negative height.
    return size;
}

Image decode_with_stb(std::string_view bytes, bool /*is_colour*/) {
    Size size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(start_of(bytes), length_of(bytes), &size.width, &size.height, {}, 4),
        stbi_image_free);
    if (!rgba) fail("it is cut short or corrupt");
    Image image(size);
    const stbi_uc* in = rgba.get();
    for (Pixel& pixel : image.pixels) {
        pixel = pixel_of({in[0], in[1], in[2], in[3]});
        in += 4;
    }
    return image;
}

}  // namespace

const ImageDecoder& decoder_for(std::string_view bytes) {
    static constexpr ImageDecoder webp{measure_webp, decode_webp};
    static constexpr ImageDecoder stb{measure_with_stb, decode_with_stb};
    if (!open_image_io_format(bytes).empty()) return open_image_io();
    return measure_webp(bytes).area() > 0 ? webp : stb;
}

}  // namespace twinray::importer
