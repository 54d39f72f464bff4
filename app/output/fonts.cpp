#include "app/output/fonts.hpp"

// The assembler reads the files that CMake names.
asm(".pushsection .rodata\n"
    "twinray_regular_font: .incbin \"" TWINRAY_REGULAR_FONT
    "\"\n"
    "twinray_bold_font: .incbin \"" TWINRAY_BOLD_FONT
    "\"\n"
    "twinray_fonts_end: .popsection");
extern "C" const unsigned char twinray_regular_font[], twinray_bold_font[], twinray_fonts_end[];

namespace twinray {

std::span<const unsigned char> regular_font() {
    return {twinray_regular_font, twinray_bold_font};
}

std::span<const unsigned char> bold_font() {
    return {twinray_bold_font, twinray_fonts_end};
}

}  // namespace twinray
