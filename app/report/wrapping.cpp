#include "app/report/wrapping.hpp"

#include <glib.h>

#include <sstream>

#include "app/output/terminal.hpp"

namespace twinray {

std::size_t columns_of(const std::string& text) {
    std::size_t columns = 0;
    for (const char* at = text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_iszerowidth(character) == 0)
            columns += g_unichar_iswide(character) != 0 ? 2 : 1;
    }
    return columns;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    std::istringstream words(printable(text));
    for (std::string word; words >> word;) {
        if (lines.empty() || columns_of(lines.back()) + 1 + columns_of(word) > columns) {
            lines.push_back(word);
        } else {
            lines.back() += " " + word;
        }
    }
    return lines;
}

}  // namespace twinray
