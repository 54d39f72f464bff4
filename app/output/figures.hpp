#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <string>

namespace twinray {

/// Such as "1,048,576".
inline std::string grouped(std::uint64_t count) {
    return fmt::to_string(fmt::group_digits(count));
}

/// Three significant digits, or all before the point, and never an exponent.
inline std::string figure(double value) {
    if (value <= 0) return "0";
    const double rounded_up = value / 0.9995;  // So that 9.999 is 10.0, not 10.00.
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(rounded_up)));
    return fmt::format("{:.{}f}", value, std::clamp(decimals, 0, 6));
}

/// With its first letter in upper case.
inline std::string capitalised(std::string_view words) {
    std::string text(words);
    if (!text.empty()) text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

inline double mebibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

}  // namespace twinray
