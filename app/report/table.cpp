#include "app/report/table.hpp"

#include "app/output/command_text.hpp"
#include "app/output/figures.hpp"

namespace twinray {
namespace {

struct Column {
    const char* heading;
    std::string (*cell)(const Summary&);
};

std::string ratio(std::optional<double> value) {
    return value ? figure(*value) + "x" : "";
}

std::string speed_up(const Summary& s) {
    if (s.configuration == s.baseline) return "";
    return s.speed_up ? ratio(s.speed_up) : "pictures differ";
}

std::string differing_pixels(const Summary& s) {
    if (s.configuration == s.baseline) return "";
    return s.check ? grouped(s.check->different_pixels) : "not compared";
}

std::string device_memory(const Summary& s) {
    const std::size_t bytes = s.statistics.peak_device_memory_bytes;
    return bytes > 0 ? figure(mebibytes(bytes)) : "";
}

std::string quick_build(const Summary& s) {
    const std::optional<double> seconds = s.statistics.quick_build_seconds;
    return seconds ? fmt::format("{:.3f}", *seconds) : "";
}

using S = const Summary&;

constexpr Column columns[] = {
    {"size", [](S s) { return size_text(s.configuration.size); }},
    {"mode", [](S s) { return std::to_string(s.configuration.mode); }},
    {"engine", [](S s) { return contender_name(s.configuration); }},
    {"seconds", [](S s) { return figure(s.statistics.seconds); }},
    {"spread", [](S s) { return s.spread ? fmt::format("{:.1f}%", 100 * *s.spread) : ""; }},
    {"FPS", [](S s) { return figure(s.statistics.fps); }},
    {"p1 ms", [](S s) { return figure(s.statistics.p1_ms); }},
    {"median ms", [](S s) { return figure(s.statistics.median_ms); }},
    {"p99 ms", [](S s) { return figure(s.statistics.p99_ms); }},
    {"present ms",
     [](S s) { return s.statistics.present_ms ? figure(*s.statistics.present_ms) : ""; }},
    {"Mrays/s", [](S s) { return figure(s.statistics.rays_per_second / 1e6); }},
    {"quick build s", quick_build},
    {"build s", [](S s) { return fmt::format("{:.3f}", s.statistics.build_seconds); }},
    {"host MiB", [](S s) { return figure(mebibytes(s.statistics.peak_memory_bytes)); }},
    {"GPU MiB", device_memory},
    {"CPU", [](S s) { return fmt::format("{:.0f}%", s.statistics.cpu_percent); }},
    {"pixels off", differing_pixels},
    {"speed-up", speed_up},
    {"over best CPU", [](S s) { return ratio(s.speed_up_over_best_cpu); }},
};

}  // namespace

Table table_of(std::span<const Summary> summaries) {
    Table table(summaries.size() + 1);
    for (const Column& column : columns) {
        const auto is_blank = [&](const Summary& summary) { return column.cell(summary).empty(); };
        if (std::all_of(summaries.begin(), summaries.end(), is_blank)) continue;
        table[0].emplace_back(column.heading);
        for (std::size_t i = 0; i < summaries.size(); ++i) {
            table[i + 1].push_back(column.cell(summaries[i]));
        }
    }
    return table;
}

std::string comparison_note(char line_break) {
    return fmt::format(
        "A speed-up is over the first row with the same size and mode. It is given only if at most "
        "{:g}%{}of the pixels are off, which is more than {} levels from that row's ({} in the "
        "realistic look), in every frame compared.",
        100 * agreement_share, line_break, agreement_levels, realistic_agreement_levels);
}

}  // namespace twinray
