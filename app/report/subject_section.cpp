#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/output/command_text.hpp"
#include "app/output/figures.hpp"
#include "app/report/sections.hpp"

namespace twinray {
namespace {

using E = const Entry&;

std::string speed_up(E entry) {
    const Summary& s = entry.summary;
    if (s.configuration == s.baseline) return "";
    return s.speed_up ? ratio_text(s.speed_up) : "pictures differ";
}

std::string differing_pixels(E entry) {
    const Summary& s = entry.summary;
    if (s.configuration == s.baseline) return "";
    return s.check ? grouped(s.check->different_pixels) : "not compared";
}

std::string spread(E entry) {
    const std::optional<double> share = entry.summary.spread;
    return share ? fmt::format("{:.1f}%", 100 * *share) : "";
}

/// A column of one of the statistics.
Column<Entry> statistic(std::string heading, std::string (*cell)(const Statistics&)) {
    return {std::move(heading), [cell](E entry) { return cell(entry.summary.statistics); }};
}

std::string device_memory(const Statistics& s) {
    return s.peak_device_memory_bytes > 0 ? figure(mebibytes(s.peak_device_memory_bytes)) : "";
}

std::string quick_build(const Statistics& s) {
    return s.quick_build_seconds ? fmt::format("{:.3f}", *s.quick_build_seconds) : "";
}

}  // namespace

Table runs_table(const std::vector<Entry>& entries) {
    using S = const Statistics&;
    Table table = tabulate<Entry>(
        "Runs", entries,
        {{"results", [](E e) { return e.sitting_name; }, Align::left},
         {"size", [](E e) { return size_text(e.summary.configuration.size); }, Align::left},
         {"mode", [](E e) { return std::to_string(e.summary.configuration.mode); }, Align::left},
         {"engine", [](E e) { return contender_name(e.summary.configuration); }, Align::left},
         statistic("seconds", [](S s) { return figure(s.seconds); }),
         {"spread", spread},
         statistic("FPS", [](S s) { return figure(s.fps); }),
         statistic("p1 ms", [](S s) { return figure(s.p1_ms); }),
         statistic("median ms", [](S s) { return figure(s.median_ms); }),
         statistic("p99 ms", [](S s) { return figure(s.p99_ms); }),
         statistic("present ms", [](S s) { return s.present_ms ? figure(*s.present_ms) : ""; }),
         statistic("Mrays/s", [](S s) { return figure(s.rays_per_second / 1e6); }),
         statistic("quick build s", quick_build),
         statistic("build s", [](S s) { return fmt::format("{:.3f}", s.build_seconds); }),
         statistic("host MiB", [](S s) { return figure(mebibytes(s.peak_memory_bytes)); }),
         statistic("GPU MiB", device_memory),
         statistic("CPU", [](S s) { return fmt::format("{:.0f}%", s.cpu_percent); }),
         {"pixels off", differing_pixels},
         {"speed-up", speed_up},
         {"over best CPU", [](E e) { return ratio_text(e.summary.speed_up_over_best_cpu); }}});
    for (const Entry& entry : entries) table.colours.push_back(entry.style.colour);
    return table;
}

ReportSection subject_section(const Subject& subject) {
    ReportSection section{.title = subject.name,
                          .tables = {runs_table(subject.entries)},
                          .charts = subject_charts(subject)};
    for (const Entry& entry : subject.entries) {
        if (auto line = warning_line(entry.style.label, entry.summary))
            section.warnings.push_back(std::move(*line));
    }
    return section;
}

std::string speed_up_note() {
    return fmt::format(
        "A speed-up is over the first row with the same size and mode. It is given only if at most "
        "{:g}% of the pixels are off, which is more than {} levels from that row's ({} in the "
        "realistic look), in every frame compared.",
        100 * agreement_share, agreement_levels, realistic_agreement_levels);
}

std::string ratio_text(std::optional<double> ratio) {
    return ratio ? figure(*ratio) + "x" : "";
}

std::optional<std::string> warning_line(std::string_view name, const Summary& summary) {
    if (summary.warnings.empty()) return std::nullopt;
    return fmt::format("{}: {}.", name, fmt::join(summary.warnings, "; "));
}

}  // namespace twinray
