#include "app/output/terminal.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <cstdio>

#include "os/files.hpp"

namespace twinray {
namespace {

constexpr const char* erase_line = "\r\x1B[K";
// A line that wrapped could not be redrawn in place.
constexpr const char* wrap_off = "\x1B[?7l";
constexpr const char* wrap_on = "\x1B[?7h";

}  // namespace

std::string printable(std::string_view text) {
    std::string line;
    for (const char *at = text.data(), *end = at + text.size(); at != end;) {
        const gunichar letter = g_utf8_get_char_validated(at, end - at);
        if (g_unichar_validate(letter) == 0) {
            line += fmt::format("\\x{:02X}", static_cast<unsigned char>(*at++));
            continue;
        }
        const char* first = std::exchange(at, g_utf8_next_char(at));
        line += g_unichar_iscntrl(letter) != 0 ? "?" : std::string_view(first, at);
    }
    return line;
}

void print(std::string_view text) {
    os::write_file(os::standard_output, text);
}

void tell(std::string_view message) {
    const char* over_any_bar = os::errors_go_to_terminal() ? erase_line : "";
    std::fprintf(stderr, "%stwinray: %s\n", over_any_bar, printable(message).c_str());
}

ProgressBar::ProgressBar() : on_terminal_(os::errors_go_to_terminal()) {}

void ProgressBar::show(double done, std::string_view label) {
    constexpr int cells = 24;
    constexpr double redraw_seconds = 0.1;
    const double seconds = watch_.seconds();
    if (!on_terminal_ || seconds < next_draw_seconds_) return;
    next_draw_seconds_ = seconds + redraw_seconds;
    visible_ = true;
    const std::string line =
        fmt::format("{}{}[{:-<{}}] {:3.0f}% {:4.0f} s  {}{}", erase_line, wrap_off,
                    std::string(static_cast<std::size_t>(done * cells), '#'), cells, 100 * done,
                    seconds, printable(label), wrap_on);
    std::fputs(line.c_str(), stderr);
}

void ProgressBar::clear() {
    if (std::exchange(visible_, false)) std::fputs(erase_line, stderr);
}

}  // namespace twinray
