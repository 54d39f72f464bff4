#pragma once

// Results for people, spreadsheets and papers.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "app/timing/comparison.hpp"
#include "app/timing/results.hpp"

namespace twinray {

/// The results of one or more sittings, which must outlive it.
struct Report {
    std::span<const Results> sittings;
    /// If the first sitting is a baseline, the change from it to each of the others.
    std::vector<Comparison> changes;

    Report(const Results* first, std::size_t count) : sittings(first, count) {}

    /// Throws if some sitting has no run in common with the first.
    void compare_with_first();

    /// Its label if that tells it apart, or else "A", "B" and so on; empty if it is the only one.
    [[nodiscard]] std::string name_of(std::size_t sitting) const;
};

/// Aligned tables for a terminal.
std::string report_text(const Report& report);

/// One row for each run, failed runs included (RFC 4180).
std::string report_csv(const Report& report);

/// One self-contained, printable page with no scripts.
std::string report_html(const Report& report);

/// Makes the folder, and throws now if `write_figures` is sure to be refused.
void prepare_figures_folder(const std::filesystem::path& folder);

/// Each chart as an SVG file, each table as a LaTeX `tabular`, and a document of all the tables.
/// Throws, before it writes any, if one would replace a file that it did not write.
void write_figures(const Report& report, const std::filesystem::path& folder);

}  // namespace twinray
