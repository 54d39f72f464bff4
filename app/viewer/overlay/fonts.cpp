#include "app/viewer/overlay/fonts.hpp"

// The assembler reads the files that CMake names.
#define TWINRAY_EMBED(name, file)                                                              \
    asm(".pushsection .rodata\n" #name ": .incbin \"" file "\"\n" #name "_end:\n.popsection"); \
    extern "C" [[gnu::visibility("hidden")]] const unsigned char name[], name##_end[]

TWINRAY_EMBED(twinray_regular_font, TWINRAY_REGULAR_FONT);
TWINRAY_EMBED(twinray_bold_font, TWINRAY_BOLD_FONT);

namespace twinray::viewer {

std::span<const unsigned char> regular_font() {
    return {twinray_regular_font, twinray_regular_font_end};
}

std::span<const unsigned char> bold_font() {
    return {twinray_bold_font, twinray_bold_font_end};
}

}  // namespace twinray::viewer
