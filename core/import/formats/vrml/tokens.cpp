#include "core/import/formats/vrml/tokens.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "core/import/error.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::vrml {
namespace {

bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == ',';
}

bool ends_word(char c) {
    return is_blank(c) || c == '#' || c == '"' || c == '[' || c == ']' || c == '{' || c == '}';
}

}  // namespace

bool Tokens::at_number() const {
    return !at_end() && ((rest_[0] >= '0' && rest_[0] <= '9') || at('-') || at('+') || at('.'));
}

void Tokens::expect(char c) {
    if (!skip(c)) expected(fmt::format("'{}'", c));
}

std::string_view Tokens::word() {
    const std::string_view found = next();
    if (found.empty()) expected("a name");
    advance(found.size());
    return found;
}

double Tokens::number() {
    const std::string_view found = next();
    const char* end = found.data() + found.size();
    double value = 0;
    const char* after = fast_float::from_chars(found.data() + (at('+') ? 1 : 0), end, value).ptr;
    if (found.starts_with("0x") || found.starts_with("0X")) {
        std::uint32_t whole = 0;
        after = std::from_chars(found.data() + 2, end, whole, 16).ptr;
        value = whole;
    }
    if (after != end) expected("a number");
    advance(found.size());
    return value;
}

std::string Tokens::string() {
    std::string text;
    std::size_t i = 1;
    for (; i < rest_.size() && rest_[i] != '"'; ++i) {
        // Paths from Windows have backslashes that escape nothing.
        if (rest_.substr(i, 2) == "\\\"" || rest_.substr(i, 2) == "\\\\") ++i;
        text += rest_[i];
    }
    rest_.remove_prefix(i);
    expect('"');
    return text;
}

std::size_t Tokens::skip_block() {
    const std::size_t before = rest_.size();
    if (!skip('[')) expect('{');
    for (std::size_t depth = 1; depth > 0;) {
        if (skip('[') || skip('{')) {
            ++depth;
        } else if (skip(']') || skip('}')) {
            --depth;
        } else if (at('"')) {
            string();
        } else {
            word();
        }
    }
    return before - rest_.size();
}

void Tokens::expected(std::string_view what) const {
    TextScanner(text_, rest_).expected(what);
}

std::string_view Tokens::next() const {
    return {rest_.begin(), std::ranges::find_if(rest_, [](char c) { return ends_word(c); })};
}

void Tokens::advance(std::size_t length) {
    rest_.remove_prefix(length);
    while (!at_end() && (is_blank(rest_[0]) || at('#'))) {
        rest_.remove_prefix(at('#') ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    }
}

}  // namespace twinray::importer::vrml
