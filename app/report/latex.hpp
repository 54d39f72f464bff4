#pragma once

#include <string>
#include <string_view>

#include "app/report/table.hpp"

namespace twinray::latex {

/// The text as it is, for any TeX engine and with no packages. A character that the standard fonts
/// lack is written as its code point.
std::string escaped(std::string_view text);

/// A `tabular` that needs no packages, or several if the rows would overflow a page.
std::string tabular(const Table& table);

/// A whole document around a body, with pages wide enough for any of the tables.
std::string document(std::string_view body);

}  // namespace twinray::latex
