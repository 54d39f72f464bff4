#include "app/report/entries.hpp"

#include <algorithm>

#include "app/output/figures.hpp"

namespace twinray {
namespace {

using chart::Across;
using chart::Line;
using chart::Row;
using Measure = double (*)(const Statistics&);

/// Entries for which the measure is 0, such as a CPU's device memory, get no bar.
std::vector<Row> rows_of(const Subject& subject, Measure measure) {
    std::vector<Row> rows;
    for (const Entry& entry : subject.entries) {
        const double value = measure(entry.summary.statistics);
        if (value > 0) rows.push_back({entry.style, {value}});
    }
    return rows;
}

std::vector<Row> frame_time_rows(const Subject& subject) {
    std::vector<Row> rows;
    rows.reserve(subject.entries.size());
    for (const Entry& entry : subject.entries) {
        rows.push_back({entry.style, all_frame_ms(entry.summary.repeats)});
    }
    return rows;
}

std::vector<Line> frame_time_lines(const Subject& subject) {
    std::vector<Line> series;
    for (const Entry& entry : subject.entries) {
        Line& line = series.emplace_back(Line{entry.style, {}});
        for (const double ms : entry.summary.repeats.front().frame_ms) {
            line.points.emplace_back(line.points.size(), ms);
        }
    }
    return series;
}

/// Adds the point to the line with that style's label, which it starts if need be.
void extend(std::vector<Line>& series, const chart::Style& style, glm::dvec2 point) {
    auto line = std::find_if(series.begin(), series.end(),
                             [&](const Line& other) { return other.style.label == style.label; });
    if (line == series.end()) line = series.insert(line, {style, {}});
    line->points.push_back(point);
}

std::vector<Line> thread_lines(const Subject& subject) {
    std::vector<Line> series;
    for (const Entry& entry : subject.entries) {
        const Summary& summary = entry.summary;
        const int threads = summary.configuration.threads;
        const auto speed_up = summary.configuration == summary.baseline ? 1.0 : summary.speed_up;
        if (threads == 0 || !speed_up) continue;
        extend(series, {entry.variant, entry.style.colour, entry.style.dashes},
               {threads, *speed_up});
    }
    std::erase_if(series, [](const Line& line) { return line.points.size() < 2; });
    if (series.empty()) return series;
    const double fewest = series.front().points.front().x;
    const double most = series.front().points.back().x;
    series.insert(series.begin(), {{"ideal", "#b6bcc6", 2}, {{fewest, 1}, {most, most / fewest}}});
    return series;
}

std::vector<Line> size_lines(const std::vector<Subject>& subjects, Measure measure) {
    std::vector<Line> series;
    for (const Subject& subject : subjects) {
        for (const Row& row : rows_of(subject, measure)) {
            extend(series, row.style, {subject.triangles, row.values.front()});
        }
    }
    return series;
}

using S = const Statistics&;

}  // namespace

std::string subject_plots(const Subject& subject) {
    const auto bars = [&](std::string_view title, std::string_view unit, Measure measure) {
        return chart::bars(title, unit, rows_of(subject, measure));
    };
    return bars("Time for the run", "seconds", [](S s) { return s.seconds; }) +
           bars("Frame rate", "frames per second", [](S s) { return s.fps; }) +
           chart::boxes("Frame times", "p1, quartiles, median and p99, in ms",
                        frame_time_rows(subject)) +
           bars("CPU use", "percent of one core", [](S s) { return s.cpu_percent; }) +
           chart::lines("Each frame's time", "ms", Across::frames, frame_time_lines(subject)) +
           chart::lines("Speed-up against threads", "times the rate of the fewest", Across::threads,
                        thread_lines(subject)) +
           bars("Peak host memory", "MiB", [](S s) { return mebibytes(s.peak_memory_bytes); }) +
           bars("Peak GPU memory", "MiB",
                [](S s) { return mebibytes(s.peak_device_memory_bytes); }) +
           bars("Time to present", "ms per frame", [](S s) { return s.present_ms.value_or(0); });
}

std::string scaling_plots(std::vector<Subject> subjects) {
    if (subjects.size() < 2) return "";
    std::stable_sort(subjects.begin(), subjects.end(),
                     [](const Subject& a, const Subject& b) { return a.triangles < b.triangles; });
    return chart::lines("Frame time against triangle count", "mean ms", Across::triangles,
                        size_lines(subjects, [](S s) { return s.mean_ms; })) +
           chart::lines("Build time against triangle count", "ms", Across::triangles,
                        size_lines(subjects, [](S s) { return 1000 * s.build_seconds; }));
}

}  // namespace twinray
