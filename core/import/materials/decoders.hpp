#pragma once

#include <string_view>

#include "core/frame/image.hpp"

namespace twinray::importer {

/// One library's way of reading image files. Both functions throw, with the cause.
struct ImageDecoder {
    Size (*measure)(std::string_view bytes);
    /// Floating-point texels are linear. They are encoded as sRGB if the image `is_colour`.
    Image (*decode)(std::string_view bytes, bool is_colour);
};

/// The decoder for a file that starts with these bytes, whatever its name.
const ImageDecoder& decoder_for(std::string_view bytes);

/// OpenImageIO's name for the file's format, if that is left to it; otherwise empty.
inline std::string_view open_image_io_format(std::string_view bytes) {
    using namespace std::string_view_literals;
    for (const auto& [signature, format] : {std::pair("II*\0"sv, "tiff"),
                                            {"MM\0*"sv, "tiff"},
                                            {"II+\0"sv, "tiff"},
                                            {"MM\0+"sv, "tiff"},
                                            {"v/1\1"sv, "openexr"},
                                            {"DDS "sv, "dds"}}) {
        if (bytes.starts_with(signature)) return format;
    }
    return {};
}

}  // namespace twinray::importer
