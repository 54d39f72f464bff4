#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/output/terminal.hpp"
#include "app/report/report.hpp"
#include "app/support/json_file.hpp"

namespace twinray {
namespace {

/// Members of the result file, under the same names, and a run's change. New ones go at the end.
constexpr std::array columns{"model",
                             "triangles",
                             "engine",
                             "mode",
                             "width",
                             "height",
                             "threads",
                             "frames",
                             "seconds",
                             "fps",
                             "median_ms",
                             "p1_ms",
                             "p99_ms",
                             "mean_present_ms",
                             "rays",
                             "rays_per_second",
                             "load_seconds",
                             "build_seconds",
                             "warm_up_seconds",
                             "peak_memory_bytes",
                             "peak_device_memory_bytes",
                             "cpu_percent",
                             "different_pixels",
                             "pictures_agree",
                             "speed_up",
                             "spread_percent",
                             "look",
                             "flight",
                             "cpu",
                             "gpu",
                             "date",
                             "error",
                             "animation",
                             "hidden_parts",
                             "quick_build_seconds",
                             "variant",
                             "lighting",
                             "label",
                             "instruction_set",
                             "repeat",
                             "commit",
                             "other_load_percent",
                             "warnings",
                             "speed_up_over_baseline",
                             "interval_low",
                             "interval_high",
                             "baseline_pictures",
                             "verdict"};

std::string text_cell(std::string_view text) {
    // An apostrophe keeps a spreadsheet from running the text as a formula.
    const bool like_formula = text.find_first_of("=+-@\t\r") == text.find_first_not_of(' ');
    std::string cell = like_formula && !text.empty() ? "\"'" : "\"";
    for (const char c : printable(text)) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

/// The value from the run, or else from what all runs share.
std::string cell(const char* column, const Json& run, const Json& document) {
    // A failure has no frames, and a model that did not load has no mode or size either.
    const std::string_view name = column;
    if (run.contains("error") && name == "frames") return "";
    if (run["engine"].get<std::string>().empty() && run.contains(column) && run[column].is_number())
        return "";
    for (const Json* owner :
         {&run, &document["settings"], &document["machine"], &document["versions"], &document}) {
        if (!owner->contains(column)) continue;
        const Json& value = (*owner)[column];
        return value.is_string() ? text_cell(value.get<std::string>()) : value.dump();
    }
    return "";
}

void add_change(const RunPair& pair, Json& row) {
    row["baseline_pictures"] = name_of(pair.pictures);
    row["verdict"] = name_of(pair.verdict);
    if (!pair.speed_up) return;
    row["speed_up_over_baseline"] = pair.speed_up->ratio;
    if (!pair.speed_up->interval) return;
    row["interval_low"] = pair.speed_up->interval->low;
    row["interval_high"] = pair.speed_up->interval->high;
}

/// The sitting's file, with what its rows need beyond it.
Json document_of(const Report& report, std::size_t sitting) {
    const Results& results = report.sittings[sitting];
    std::map<Configuration, const RunPair*> pairs;
    if (sitting > 0 && !report.changes.empty()) {
        for (const RunPair& pair : report.changes[sitting - 1].pairs)
            pairs.emplace(pair.after.configuration, &pair);
    }
    Json document = Json::parse(encode_results(results));
    for (std::size_t i = 0; i < results.runs.size(); ++i) {
        const Configuration& made = results.runs[i].configuration;
        Json& row = document["runs"][i];
        row["instruction_set"] = instruction_set_of(made, results);
        row["warnings"] =
            fmt::to_string(fmt::join(row["warnings"].get<std::vector<std::string>>(), "; "));
        if (pairs.contains(made)) add_change(*pairs.at(made), row);
    }
    for (std::size_t i = 0; i < results.failures.size(); ++i) {
        document["failures"][i]["instruction_set"] =
            instruction_set_of(results.failures[i].configuration, results);
    }
    return document;
}

}  // namespace

std::string report_csv(const Report& report) {
    std::string text = fmt::format("{}\r\n", fmt::join(columns, ","));
    for (std::size_t sitting = 0; sitting < report.sittings.size(); ++sitting) {
        const Json document = document_of(report, sitting);
        for (const char* list : {"runs", "failures"}) {
            for (const Json& run : document[list]) {
                std::vector<std::string> cells;
                cells.reserve(columns.size());
                for (const char* column : columns) cells.push_back(cell(column, run, document));
                text += fmt::format("{}\r\n", fmt::join(cells, ","));
            }
        }
    }
    return text;
}

}  // namespace twinray
