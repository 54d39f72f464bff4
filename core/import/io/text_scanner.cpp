#include "core/import/io/text_scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "core/import/error.hpp"

namespace twinray::importer {
namespace {

bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

/// The length of the backslash and line break at `at`, or 0 if there is none.
std::size_t continuation(const char* at, const char* end) {
    if (*at != '\\' || end - at < 2 || !is_line_break(at[1])) return 0;
    return std::string_view(at, end).starts_with("\\\r\n") ? 3 : 2;
}

}  // namespace

bool TextScanner::at_line_end() {
    for (; at_ != end_ && !is_line_break(*at_); ++at_) {
        if (is_blank(*at_)) continue;
        const std::size_t joint = continuation(at_, end_);
        if (joint == 0) return *at_ == '#';
        at_ += joint - 1;
    }
    return true;
}

[[gnu::flatten]] bool TextScanner::find_word() {
    while (at_line_end()) {
        skip_line();
        if (at_ == end_) return false;
        ++at_;
    }
    return true;
}

void TextScanner::skip_line() {
    at_ = std::find_if(at_, end_, [](char c) { return is_line_break(c); });
}

[[gnu::flatten]] std::string_view TextScanner::word() {
    if (at_line_end()) return {};
    const char* first = at_;
    while (at_ != end_ && !is_blank(*at_) && continuation(at_, end_) == 0) ++at_;
    return {first, at_};
}

std::string_view TextScanner::rest_of_line() {
    const char* first = at_;
    skip_line();
    std::string_view rest(first, at_);
    const auto is_padding = [](char c) { return is_blank(c) || c == '"'; };
    while (!rest.empty() && is_padding(rest.front())) rest.remove_prefix(1);
    while (!rest.empty() && is_padding(rest.back())) rest.remove_suffix(1);
    return rest;
}

std::optional<double> TextScanner::try_number() {
    if (at_line_end()) return std::nullopt;
    const char* first = at_ + (*at_ == '+' ? 1 : 0);
    for (const char point : {'.', ','}) {
        double value = 0;
        auto [after, error] = fast_float::from_chars_advanced(
            first, end_, value,
            fast_float::parse_options(fast_float::chars_format::general, point));
        if (error == std::errc::invalid_argument) continue;
        // Microsoft's C library writes NaN as 1.#QNAN.
        if (after != end_ && *after == '#' && after[-1] == '.') return word(), std::nan("");
        if (after != end_ && *after == ',') ++after;
        if (after != end_ && !is_blank(*after) && *after != '#' && continuation(after, end_) == 0) {
            continue;
        }
        at_ = after;
        return value;
    }
    return std::nullopt;
}

double TextScanner::number() {
    const auto value = try_number();
    if (!value) expected("a number");
    return *value;
}

glm::dvec3 TextScanner::three_numbers() {
    return {number(), number(), number()};  // Braces evaluate from left to right.
}

std::int64_t TextScanner::integer() {
    skip('+');
    std::int64_t value = 0;
    const auto [after, error] = std::from_chars(at_, end_, value);
    if (error != std::errc()) expected("a whole number");
    at_ = after;
    return value;
}

std::uint32_t TextScanner::count() {
    find_word();
    const double value = number();
    if (value != std::floor(value) || value < 0 || value > ~std::uint32_t{0}) {
        fail_on_line(fmt::format("{} is not a possible count or index", value));
    }
    return static_cast<std::uint32_t>(value);
}

void TextScanner::expected(std::string_view what) {
    const std::string_view found = word().substr(0, 32);
    TextScanner after(text_, {at_, text_.data() + text_.size()});
    if (found.empty() && !after.find_word()) fail_on_line("the file is cut short");
    fail_on_line(found.empty() ? fmt::format("{} is missing", what)
                               : fmt::format("'{}' is not {}", found, what));
}

void TextScanner::fail_on_line(std::string_view cause) const {
    const auto breaks = [&](char c) { return std::count(text_.data(), at_, c); };
    fail("line {}: {}", std::max(breaks('\n'), breaks('\r')) + 1, cause);
}

std::vector<double> read_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (TextScanner words(text); words.find_word();) numbers.push_back(words.number());
    return numbers;
}

std::vector<std::string_view> split_at_lines(std::string_view text, std::size_t size) {
    std::vector<std::string_view> runs;
    while (!text.empty()) {
        std::size_t cut = text.find('\n', std::max<std::size_t>(size, 2));
        while (cut != std::string_view::npos && (text[cut - 1] == '\\' || text[cut - 2] == '\\')) {
            cut = text.find('\n', cut + 1);
        }
        runs.push_back(text.substr(0, std::min(cut, text.size()) + 1));
        text.remove_prefix(runs.back().size());
    }
    return runs;
}

}  // namespace twinray::importer
