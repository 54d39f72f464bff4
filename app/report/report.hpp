#pragma once

// Results for people and spreadsheets. Each function takes the results of one or more sittings.
// Speed-ups never cross from one to another, as only pictures within a sitting were compared.

#include <span>
#include <string>

#include "app/timing/results.hpp"

namespace twinray {

/// Aligned tables for a terminal.
std::string report_text(std::span<const Results> sittings);

/// One row for each run, failed runs included (RFC 4180).
std::string report_csv(std::span<const Results> sittings);

/// One self-contained, printable page with no scripts.
std::string report_html(std::span<const Results> sittings);

}  // namespace twinray
