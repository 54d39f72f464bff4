#pragma once

#include <span>

namespace twinray {

/// Roboto's TrueType files, which are part of the program.
std::span<const unsigned char> regular_font();
std::span<const unsigned char> bold_font();

}  // namespace twinray
