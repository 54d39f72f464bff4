#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/frame/image.hpp"

namespace twinray {

inline constexpr Size picture_sample_size{64, 64};

/// Pixels from places spread evenly over some frames of one size, as the text that a result file
/// holds. The places are part of the file's format: they depend only on the frames' size and count.
std::string sample_pictures(std::span<const Image> frames);

/// Those pixels, as an image of `picture_sample_size`. Nothing if the text is not a sample.
std::optional<Image> decode_picture_sample(const std::string& text);

}  // namespace twinray
