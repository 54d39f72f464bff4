#pragma once

#include <span>

namespace twinray::viewer {

/// TrueType files that the build found on the system and put into the program.
std::span<const unsigned char> regular_font();
std::span<const unsigned char> bold_font();

}  // namespace twinray::viewer
