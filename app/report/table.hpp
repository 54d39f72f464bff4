#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/timing/summary.hpp"

namespace twinray {

/// Cells of text, with the headings in the first row.
using Table = std::vector<std::vector<std::string>>;

/// The first columns name a run, and the rest are figures.
inline constexpr std::size_t naming_columns = 3;

/// A row for each summary. Columns that would be empty are left out.
Table table_of(std::span<const Summary> summaries);

/// What the last columns mean.
std::string comparison_note(char line_break);

}  // namespace twinray
