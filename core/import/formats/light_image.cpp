#include "core/import/formats/light_image.hpp"

#include <algorithm>

#include "core/import/error.hpp"
#include "core/import/limits.hpp"
#include "os/limits.hpp"

namespace twinray::importer {

void LightImage::check_size(std::size_t width, std::size_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > max_image_side) {
        fail("its sides must be 1 to {} pixels", max_image_side);
    }
}

LightImage::LightImage(std::size_t width, std::size_t height) {
    check_size(width, height);
    MemoryBudget{os::available_memory()}.check_bytes(width * height * sizeof(glm::vec3));
    size = {static_cast<int>(width), static_cast<int>(height)};
    texels.resize(width * height);
}

LightImage read_light_image(std::string_view file) {
    if (file.starts_with("#?")) return read_radiance(file);
    if (file.starts_with("v/1\1")) return read_exr(file);
    fail("it is not a Radiance .hdr or an OpenEXR picture");
}

}  // namespace twinray::importer
