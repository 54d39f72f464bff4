#include "core/import/io/text_encoding.hpp"

#include <glib.h>

#include <algorithm>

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
