#pragma once

// What a report says, apart from the form that it is written in.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/report/charts.hpp"
#include "app/report/entries.hpp"
#include "app/report/report.hpp"
#include "app/report/table.hpp"

namespace twinray {

struct ReportSection {
    std::string title;
    /// The finding, in a sentence.
    std::string lead = {};
    std::vector<Table> tables = {};
    std::vector<std::string> warnings = {};
    /// How to read the tables.
    std::vector<std::string> notes = {};
    std::vector<chart::Chart> charts = {};
};

/// The change from the first sitting, for each of the others; nothing unless it is a baseline.
std::vector<ReportSection> change_sections(const Report& report);

/// Each contender over all models, and each model at its best.
ReportSection summary_section(const Report& report, const std::vector<Subject>& subjects);

/// Engines and modes on one model.
ReportSection subject_section(const Subject& subject);

// Parts of those.

Table runs_table(const std::vector<Entry>& entries);
std::vector<chart::Chart> subject_charts(const Subject& subject);
/// Cost against size; nothing if there is only one model.
std::vector<chart::Chart> scaling_charts(std::vector<const Subject*> subjects);

/// What the last columns of `runs_table` mean.
std::string speed_up_note();
/// Such as "1.25x"; empty for nothing.
std::string ratio_text(std::optional<double> ratio);
/// The summary's warnings in one sentence, after `name`; nothing if it has none.
std::optional<std::string> warning_line(std::string_view name, const Summary& summary);
/// Nothing unless some setting that changes the work differs between the two.
std::optional<std::string> settings_warning(const Results& a, const Results& b);

}  // namespace twinray
