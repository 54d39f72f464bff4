#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/output/figures.hpp"
#include "app/report/sections.hpp"

namespace twinray {
namespace {

/// One contender in one mode and size, on each model that it ran.
using Series = std::vector<const Entry*>;

std::vector<Series> series_of(const std::vector<Subject>& subjects) {
    std::vector<Series> all;
    Numbering labels;
    for (const Subject& subject : subjects) {
        for (const Entry& entry : subject.entries) {
            const std::size_t index = labels(entry.style.label);
            all.resize(std::max(all.size(), index + 1));
            all[index].push_back(&entry);
        }
    }
    return all;
}

/// The geometric mean, in which no model outweighs the others. Nothing if one lacks the figure.
std::optional<double> overall(const Series& series, std::optional<double> (*of)(const Summary&)) {
    std::vector<double> values;
    for (const Entry* entry : series) {
        const std::optional<double> value = of(entry->summary);
        if (value.value_or(0) <= 0) return std::nullopt;
        values.push_back(*value);
    }
    return geometric_mean(values);
}

double overall_fps(const Series& series) {
    return overall(series, [](const Summary& s) { return std::optional(s.statistics.fps); })
        .value();
}

std::string overall_rays(const Series& series) {
    const auto rays = overall(
        series, [](const Summary& s) { return std::optional(s.statistics.rays_per_second); });
    return rays ? figure(*rays / 1e6) : "";
}

std::string overall_speed_up(const Series& series) {
    const std::string baseline = contender_name(series.front()->summary.baseline);
    const bool one_baseline = std::ranges::all_of(
        series, [&](const Entry* e) { return contender_name(e->summary.baseline) == baseline; });
    const auto ratio = overall(series, [](const Summary& s) { return s.speed_up; });
    return ratio && one_baseline ? ratio_text(ratio) + " over " + baseline : "";
}

/// The geometric mean's standard deviation, from those of the models' repeats.
chart::Estimate fps_estimate(const Series& series) {
    double squares = 0;
    for (const Entry* entry : series) squares += std::pow(entry->summary.spread.value_or(0), 2);
    const double fps = overall_fps(series);
    return chart::Estimate::around(fps,
                                   fps * std::sqrt(squares) / static_cast<double>(series.size()));
}

Table contenders_table(const std::vector<Series>& all) {
    using S = const Series&;
    Table table =
        tabulate<Series>("Over all models", all,
                         {{"run", [](S s) { return s.front()->style.label; }, Align::left},
                          {"models", [](S s) { return grouped(s.size()); }},
                          {"FPS", [](S s) { return figure(overall_fps(s)); }},
                          {"Mrays/s", overall_rays},
                          {"speed-up", overall_speed_up}});
    for (const Series& series : all) table.colours.push_back(series.front()->style.colour);
    return table;
}

Table models_table(const std::vector<Subject>& subjects) {
    using S = const Subject&;
    return tabulate<Subject>(
        "Each model at its best", subjects,
        {{"model", [](S s) { return s.name; }, Align::left},
         {"triangles", [](S s) { return grouped(s.triangles); }},
         {"fastest run", [](S s) { return s.fastest().style.label; }, Align::left},
         {"FPS", [](S s) { return figure(s.fastest().summary.statistics.fps); }},
         {"speed-up", [](S s) { return ratio_text(s.fastest().summary.speed_up); }}});
}

std::vector<std::string> overall_warnings(const Report& report, const std::vector<Series>& all) {
    std::vector<std::string> warnings;
    std::size_t runs = 0;
    std::size_t doubtful = 0;
    for (const Series& series : all) {
        runs += series.size();
        doubtful += std::ranges::count_if(
            series, [](const Entry* entry) { return !entry->summary.warnings.empty(); });
    }
    if (doubtful > 0) {
        warnings.push_back(
            fmt::format("{} of the {} runs lacked CPU time or had a large spread. Each model's "
                        "table says which.",
                        doubtful, runs));
    }
    for (const Results& results : report.sittings) {
        const auto warning = settings_warning(report.sittings.front(), results);
        if (warning && std::ranges::count(warnings, *warning) == 0) warnings.push_back(*warning);
    }
    return warnings;
}

}  // namespace

ReportSection summary_section(const Report& report, const std::vector<Subject>& subjects) {
    if (subjects.empty()) return {.title = "Summary", .lead = "No run finished."};
    const std::vector<Series> all = series_of(subjects);
    ReportSection section{.title = "Summary",
                          .tables = {contenders_table(all), models_table(subjects)},
                          .warnings = overall_warnings(report, all),
                          .notes = {"Figures over all models are geometric means."}};
    if (std::ranges::any_of(all, [&](const Series& s) { return s.size() != subjects.size(); })) {
        section.warnings.emplace_back(
            "Not every run was made on every model, so the means are of different work.");
    }

    std::vector<chart::Bar> bars;
    bars.reserve(all.size());
    for (const Series& series : all) bars.push_back({series.front()->style, fps_estimate(series)});
    section.charts = {chart::bars({"Frame rate over all models", "frames per second"}, bars)};
    std::vector<const Subject*> models;
    models.reserve(subjects.size());
    for (const Subject& subject : subjects) models.push_back(&subject);
    std::ranges::move(scaling_charts(models), std::back_inserter(section.charts));
    return section;
}

}  // namespace twinray
