#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twinray {

/// How many columns of a terminal some `printable` text fills.
std::size_t columns_of(const std::string& text);

/// Printable lines, broken between words, of at most `columns` unless a word is longer.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

}  // namespace twinray
