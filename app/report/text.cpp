#include <fmt/core.h>

#include <algorithm>

#include <utility>
#include "app/output/command_text.hpp"
#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"
#include "app/report/sections.hpp"
#include "app/report/wrapping.hpp"

namespace twinray {
namespace {

/// One line for each row.
std::vector<std::string> aligned(const Table& table) {
    std::vector<std::string> lines(table.rows.size());
    for (std::size_t column = 0; column < table.alignment.size(); ++column) {
        std::size_t width = 0;
        for (const auto& row : table.rows)
            width = std::max(width, columns_of(printable(row[column])));
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const std::string cell = printable(table.rows[row][column]);
            const std::string padding(width - columns_of(cell), ' ');
            lines[row] += "  ";
            lines[row] += table.alignment[column] == Align::left ? cell + padding : padding + cell;
        }
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return lines;
}

std::string paragraph(std::string_view words) {
    constexpr std::size_t columns = 100;
    std::string text = "\n";
    for (const std::string& line : wrapped(words, columns)) text += line + "\n";
    return text;
}

std::string warning_text(std::string_view warning) {
    return "Warning: " + printable(warning) + "\n";
}

std::string heading(const Report& report, std::size_t sitting) {
    const Results& results = report.sittings[sitting];
    const auto fact = [](const Facts& facts, const char* name) {
        return printable(fact_or_blank(facts, name));
    };
    std::string text;
    if (report.sittings.size() > 1) {
        text = printable(report.name_of(sitting) + ": " + results.file.string()) + "\n";
    } else if (!results.label.empty()) {
        text = printable(results.label) + "\n";
    }
    if (results.versions.contains("commit")) {
        text += fmt::format("Twinray {}, commit {}\n", fact(results.versions, "twinray"),
                            fact(results.versions, "commit"));
    }
    text += fmt::format("CPU: {} ({})\n", fact(results.machine, "cpu"),
                        fact(results.machine, "instruction_set"));
    const std::string gpu = fact(results.machine, "gpu");
    if (!gpu.empty() && gpu != unused_device) text += "GPU: " + gpu + "\n";
    const std::string lighting = fact(results.settings, "lighting");
    return text + fmt::format("{} frames, {} look{}, {}{}\n", fact(results.settings, "frames"),
                              fact(results.settings, "look"),
                              lighting.empty() ? "" : " with " + lighting,
                              fact(results.settings, "flight"), printable(subject_suffix(results)));
}

/// One table, with its headings again above each model and its warnings below.
std::string runs_text(const Results& results) {
    std::vector<Entry> entries;
    for (Summary& summary : summarise(results)) entries.push_back({std::move(summary)});
    const std::vector<std::string> lines = aligned(runs_table(entries));
    std::string text;
    std::string warnings;
    bool compared = false;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Summary& summary = entries[i].summary;
        const Configuration& made = summary.configuration;
        const Run& run = summary.repeats.front();
        if (i == 0 || made.model != entries[i - 1].summary.configuration.model) {
            text += std::exchange(warnings, "");
            text += fmt::format("\n{}: {} triangles, loaded in {} s\n{}\n", printable(made.model),
                                grouped(run.triangles), figure(run.load_seconds), lines.front());
        }
        text += lines[i + 1] + "\n";
        const std::string name =
            fmt::format("{}, mode {}, {}", size_text(made.size), made.mode, contender_name(made));
        if (const auto line = warning_line(name, summary)) warnings += warning_text(*line);
        compared = compared || run.check;
    }
    return text + warnings + (compared ? paragraph(speed_up_note()) : "");
}

std::string mishaps_text(const Results& results) {
    std::string text;
    for (const Failure& failure : results.failures) {
        text += "\nFailed: " + printable(failure_text(failure)) + "\n";
    }
    if (results.interrupted) text += "\nStopped early. These are the runs that finished.\n";
    return text;
}

std::string section_text(const ReportSection& section) {
    std::string text = "\n" + printable(section.title) + "\n";
    for (const Table& table : section.tables) {
        for (const std::string& line : aligned(table)) text += line + "\n";
    }
    for (const std::string& warning : section.warnings) text += warning_text(warning);
    text += paragraph(section.lead);
    for (const std::string& note : section.notes) text += paragraph(note);
    return text;
}

}  // namespace

std::string report_text(const Report& report) {
    std::string text;
    for (std::size_t i = 0; i < report.sittings.size(); ++i) {
        text += (i == 0 ? "" : "\n") + heading(report, i);
        if (report.changes.empty()) text += runs_text(report.sittings[i]);
        text += mishaps_text(report.sittings[i]);
    }
    for (const ReportSection& section : change_sections(report)) text += section_text(section);
    if (report.changes.empty() && report.sittings.size() > 1)
        text +=
            paragraph("For the change from one file to another, name the first with --baseline.");
    return text;
}

}  // namespace twinray
