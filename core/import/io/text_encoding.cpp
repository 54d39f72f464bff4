#include "core/import/io/text_encoding.hpp"

#include <glib.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/import/error.hpp"

namespace twinray::importer {

std::string_view as_utf8(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
    gsize read = 0;
    gsize size = 0;
    g_autofree char* text = g_convert(bytes.data(), static_cast<gssize>(bytes.size()), "UTF-8",
                                      "UTF-16", &read, &size, nullptr);
    if (text == nullptr) fail("its UTF-16 text is corrupt at byte {}", read);
    return storage.assign(text, size);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = g_ascii_tolower(c);
    return lower;
}

bool is_utf8(std::string_view text) {
    return g_utf8_validate_len(text.data(), text.size(), nullptr) != 0;
}

std::string name_key(std::string_view name) {
    if (!is_utf8(name)) return lower_case(name);
    g_autofree char* folded = g_utf8_casefold(name.data(), static_cast<gssize>(name.size()));
    g_autofree char* composed = g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT_COMPOSE);
    return composed;
}

bool fits_code_page(std::string_view utf8, std::string_view bytes) {
    const auto byte = [&](std::size_t i) -> unsigned char {
        return i < bytes.size() ? bytes[i] : 0;
    };
    std::set<std::size_t> ends{0};
    for (const unsigned char c : utf8) {
        if ((c & 0xC0) == 0x80) continue;  // Within a character.
        for (const std::size_t at : std::exchange(ends, {})) {
            if (c < 128 ? byte(at) == c : byte(at) >= 128) ends.insert(at + 1);
            if (c >= 128 && byte(at) >= 128 && byte(at + 1) >= 64) ends.insert(at + 2);
        }
    }
    return ends.contains(bytes.size());
}

std::string printable(std::string_view name) {
    g_autofree char* valid = g_utf8_make_valid(std::string(name).c_str(), -1);
    std::string line = valid;
    std::ranges::replace_if(
        line, [](char c) { return g_ascii_iscntrl(c); }, ' ');
    return line;
}

std::string percent_decoded(std::string_view uri) {
    g_autoptr(GBytes) bytes = g_uri_unescape_bytes(std::string(uri).c_str(), -1, nullptr, nullptr);
    if (bytes == nullptr) return std::string(uri);
    return {static_cast<const char*>(g_bytes_get_data(bytes, nullptr)), g_bytes_get_size(bytes)};
}

std::string decode_data_uri(std::string_view uri) {
    const std::size_t comma = std::min(uri.find(','), uri.size());
    std::string content(uri.substr(std::min(comma + 1, uri.size())));
    if (!uri.substr(0, comma).ends_with(";base64")) return percent_decoded(content);
    content += content.ends_with('=') ? "" : "==";  // Some writers leave the padding out.
    gsize size = 0;
    g_base64_decode_inplace(content.data(), &size);
    content.resize(size);
    return content;
}

}  // namespace twinray::importer
