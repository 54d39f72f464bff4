#include "app/output/png.hpp"

#include <png.h>

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <memory>

namespace twinray {

std::string encode_png(const Image& image) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.size.width;
    header.height = image.size.height;
    header.format = PNG_FORMAT_BGRA;
    header.flags = PNG_IMAGE_FLAG_FAST;  // The default takes six times as long.
    const void* rows = image.pixels.data();
    std::vector<glm::u8vec3> opaque;
    if (std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel >> 24 == 255; })) {
        opaque.reserve(image.pixels.size());
        for (const Pixel pixel : image.pixels) opaque.emplace_back(channels_of(pixel));
        header.format = PNG_FORMAT_RGB;
        rows = opaque.data();
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    const auto file = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&header, file.get(), &size, 0, rows, 0, nullptr) == 0) {
        throw std::bad_alloc();
    }
    return {file.get(), size};
}

}  // namespace twinray
