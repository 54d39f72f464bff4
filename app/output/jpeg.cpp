#include "app/output/jpeg.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <stdexcept>
#include <vector>

namespace twinray {

std::string encode_jpeg(const Image& image) {
    // At 90 and below, stb halves the colour's resolution.
    constexpr int quality = 92;
    std::vector<glm::u8vec3> colours(image.pixels.size());
    std::ranges::transform(image.pixels, colours.begin(),
                           [](Pixel pixel) { return glm::u8vec3(channels_of(pixel)); });
    std::string bytes;
    const auto append = [](void* file, void* data, int size) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_jpg_to_func(append, &bytes, image.size.width, image.size.height, 3,
                               colours.data(), quality) == 0) {
        throw std::runtime_error("cannot encode a JPEG");
    }
    return bytes;
}

}  // namespace twinray
