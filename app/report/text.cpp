#include <fmt/core.h>

#include <algorithm>

#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"
#include "app/report/report.hpp"
#include "app/report/table.hpp"

namespace twinray {
namespace {

/// One line for each row, with names to the left of their columns and figures to the right.
std::vector<std::string> aligned(const Table& table) {
    std::vector<std::string> lines(table.size());
    for (std::size_t column = 0; column < table.front().size(); ++column) {
        std::size_t width = 0;
        for (const auto& row : table) width = std::max(width, row[column].size());
        for (std::size_t row = 0; row < table.size(); ++row) {
            const std::string cell = printable(table[row][column]);
            lines[row] += column < naming_columns ? fmt::format("  {:<{}}", cell, width)
                                                  : fmt::format("  {:>{}}", cell, width);
        }
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return lines;
}

std::string heading(const Results& results) {
    const auto fact = [](const Facts& facts, const char* name) {
        return printable(fact_or_blank(facts, name));
    };
    std::string text = fmt::format("CPU: {} ({})\n", fact(results.machine, "cpu"),
                                   fact(results.machine, "instruction_set"));
    const std::string gpu = fact(results.machine, "gpu");
    if (!gpu.empty() && gpu != "not used") text += "GPU: " + gpu + "\n";
    const std::string lighting = fact(results.settings, "lighting");
    return text + fmt::format("{} frames, {} look{}, {}{}\n", fact(results.settings, "frames"),
                              fact(results.settings, "look"),
                              lighting.empty() ? "" : " with " + lighting,
                              fact(results.settings, "flight"), printable(subject_suffix(results)));
}

std::string sitting_text(const Results& results) {
    std::string text = heading(results);
    const std::vector<Summary> summaries = summarise(results);
    const std::vector<std::string> lines = aligned(table_of(summaries));
    bool compared = false;
    for (std::size_t i = 0; i < summaries.size(); ++i) {
        const Run& run = summaries[i].repeats.front();
        if (i == 0 || run.configuration.model != summaries[i - 1].configuration.model) {
            text += fmt::format("\n{}: {} triangles, loaded in {} s\n{}\n",
                                printable(run.configuration.model), grouped(run.triangles),
                                figure(run.load_seconds), lines.front());
        }
        text += lines[i + 1] + "\n";
        compared = compared || run.check;
    }
    if (compared) text += "\n" + comparison_note('\n') + "\n";
    for (const Failure& failure : results.failures) {
        text += "\nFailed: " + printable(failure_text(failure)) + "\n";
    }
    if (results.interrupted) text += "\nStopped early. These are the runs that finished.\n";
    return text;
}

}  // namespace

std::string report_text(std::span<const Results> sittings) {
    std::string text;
    for (const Results& results : sittings)
        text += (text.empty() ? "" : "\n") + sitting_text(results);
    return text;
}

}  // namespace twinray
