#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "app/output/command_text.hpp"
#include "app/output/figures.hpp"
#include "app/report/sections.hpp"

namespace twinray {
namespace {

using P = const RunPair&;

std::string interval_text(P pair) {
    if (!pair.speed_up || !pair.speed_up->interval) return "";
    const SpeedUp::Interval& interval = *pair.speed_up->interval;
    return fmt::format("{:.3f} to {:.3f}", interval.low, interval.high);
}

std::string verdict_text(P pair) {
    const bool doubtful = !pair.before.warnings.empty() || !pair.after.warnings.empty();
    return fmt::format("{}{}", name_of(pair.verdict),
                       doubtful && pair.speed_up ? " (in doubt)" : "");
}

Table pairs_table(const Comparison& comparison, const Facts& names) {
    return tabulate<RunPair>(
        "Runs", comparison.pairs,
        {{"model", [&](P p) { return names.at(p.after.configuration.model); }, Align::left},
         {"size", [](P p) { return size_text(p.after.configuration.size); }, Align::left},
         {"mode", [](P p) { return std::to_string(p.after.configuration.mode); }, Align::left},
         {"engine", [](P p) { return contender_name(p.after.configuration); }, Align::left},
         {"repeats",
          [](P p) {
              return fmt::format("{}, {}", p.before.repeats.size(), p.after.repeats.size());
          }},
         {"ms before", [](P p) { return figure(p.before.statistics.mean_ms); }},
         {"ms after", [](P p) { return figure(p.after.statistics.mean_ms); }},
         {"speed-up",
          [](P p) { return p.speed_up ? fmt::format("{:.3f}x", p.speed_up->ratio) : ""; }},
         {fmt::format("{:g}% interval", 100 * confidence), interval_text},
         {"pictures", [](P p) { return std::string(name_of(p.pictures)); }, Align::left},
         {"verdict", verdict_text, Align::left}});
}

/// Such as "2 faster, 1 within the noise. The geometric mean of the speed-ups is 1.052x."
std::string finding(const Comparison& comparison) {
    std::map<Verdict, int> counts;
    std::vector<double> ratios;
    for (P pair : comparison.pairs) {
        ++counts[pair.verdict];
        if (pair.speed_up) ratios.push_back(pair.speed_up->ratio);
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, count] : counts)
        parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
    std::string tally = fmt::format("{}.", fmt::join(parts, ", "));
    if (ratios.size() < 2) return tally;
    return fmt::format("{} The geometric mean of the speed-ups is {:.3f}x.", tally,
                       geometric_mean(ratios));
}

std::vector<std::string> notes_on(const Comparison& comparison) {
    const auto has = [&](auto value, auto member) {
        return std::ranges::count(comparison.pairs, value, member) > 0;
    };
    std::vector<std::string> notes{
        "Times are means for each frame. A speed-up above 1 is faster. Its interval allows for the "
        "noise between repeats, but not for a machine that ran at another speed in one sitting."};
    if (has(Verdict::too_few_repeats, &RunPair::verdict)) {
        notes.push_back(fmt::format(
            "An interval needs {} repeats on each side: run both again with --repeat 5.",
            least_repeats));
    }
    if (has(Verdict::perhaps_faster, &RunPair::verdict) ||
        has(Verdict::perhaps_slower, &RunPair::verdict)) {
        notes.emplace_back(
            "Perhaps: among this many pairs, chance alone could give one such an interval.");
    }
    if (has(Pictures::unchecked, &RunPair::pictures)) {
        notes.emplace_back(
            "Unchecked: a file holds no sample of its pictures, so they may have differed.");
    }
    return notes;
}

/// One warning for all of a sitting's runs that have any.
void warn_of_doubts(const Comparison& comparison, Summary RunPair::*side,
                    const std::string& sitting, std::vector<std::string>& warnings) {
    const auto is_doubtful = [side](P pair) { return !(pair.*side).warnings.empty(); };
    const auto first = std::ranges::find_if(comparison.pairs, is_doubtful);
    if (first == comparison.pairs.end()) return;
    const Summary& example = (*first).*side;
    warnings.push_back(fmt::format("In {}, {} of the {} runs are in doubt, such as {}", sitting,
                                   std::ranges::count_if(comparison.pairs, is_doubtful),
                                   comparison.pairs.size(),
                                   warning_line(run_name(example.configuration), example).value()));
}

chart::Chart change_chart(const Comparison& comparison, const Facts& names) {
    const auto percent = [](double ratio) { return 100 * (ratio - 1); };
    std::vector<chart::Bar> rows;
    for (P pair : comparison.pairs) {
        if (!pair.speed_up) continue;
        Configuration run = pair.after.configuration;
        run.model = names.at(run.model);
        const double ratio = pair.speed_up->ratio;
        const auto interval = pair.speed_up->interval.value_or(SpeedUp::Interval{ratio, ratio});
        const bool changed = pair.verdict == Verdict::faster || pair.verdict == Verdict::slower;
        const chart::Style style{.label = run_name(run),
                                 .colour = changed ? "#2b6cb8" : "#55606e",
                                 .marker = changed ? 0 : chart::first_hollow_marker};
        rows.push_back({style, {percent(ratio), percent(interval.low), percent(interval.high)}});
    }
    return chart::intervals(
        {"Change in speed",
         fmt::format("percent, with {:g}% intervals; filled where the change is clear",
                     100 * confidence)},
        rows);
}

ReportSection change_section(const Report& report, std::size_t sitting) {
    const Results& before = report.sittings.front();
    const Results& after = report.sittings[sitting];
    const Comparison& comparison = report.changes[sitting - 1];
    const Facts names = short_model_names(after);
    const std::string from = report.name_of(0);
    const std::string to = report.name_of(sitting);
    ReportSection section{.title = fmt::format("Change from {} to {}", from, to),
                          .lead = finding(comparison),
                          .tables = {pairs_table(comparison, names)},
                          .notes = notes_on(comparison)};
    if (auto warning = settings_warning(before, after)) section.warnings.push_back(*warning);
    for (const char* part : {"cpu", "gpu", "instruction_set"}) {
        const std::string was = fact_or_blank(before.machine, part);
        const std::string is = fact_or_blank(after.machine, part);
        if (was == is || was == unused_device || is == unused_device) continue;
        section.warnings.push_back(fmt::format("The machines differ: {}, and then {}.", was, is));
    }
    warn_of_doubts(comparison, &RunPair::before, from, section.warnings);
    warn_of_doubts(comparison, &RunPair::after, to, section.warnings);
    for (const Configuration& run : comparison.only_before)
        section.warnings.push_back(fmt::format("Only in {}: {}.", from, run_name(run)));
    for (const Configuration& run : comparison.only_after)
        section.warnings.push_back(fmt::format("Only in {}: {}.", to, run_name(run)));
    if (std::ranges::any_of(comparison.pairs, [](P pair) { return pair.speed_up.has_value(); }))
        section.charts = {change_chart(comparison, names)};
    return section;
}

}  // namespace

std::vector<ReportSection> change_sections(const Report& report) {
    std::vector<ReportSection> sections;
    for (std::size_t i = 1; i <= report.changes.size(); ++i)
        sections.push_back(change_section(report, i));
    return sections;
}

std::optional<std::string> settings_warning(const Results& a, const Results& b) {
    std::string names = fmt::to_string(fmt::join(differing_settings(a, b), ", "));
    if (names.empty()) return std::nullopt;
    std::ranges::replace(names, '_', ' ');
    return "These result files differ in their " + names +
           ", so their times measure different work.";
}

}  // namespace twinray
