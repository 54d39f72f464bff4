// Which charts a report has, and their data.

#include <algorithm>

#include "app/output/figures.hpp"
#include "app/report/sections.hpp"

namespace twinray {
namespace {

using chart::Across;
using chart::Estimate;
using chart::Line;
using S = const Statistics&;

Estimate estimate_of(const Summary& summary, Measure measure) {
    return Estimate::around(measure(summary.statistics),
                            standard_deviation(each_repeat(summary, measure)));
}

/// Entries for which the measure is 0, such as a CPU's device memory, get no bar.
std::vector<chart::Bar> bars_of(const Subject& subject, Measure measure) {
    std::vector<chart::Bar> bars;
    for (const Entry& entry : subject.entries) {
        const Estimate length = estimate_of(entry.summary, measure);
        if (length.value > 0) bars.push_back({entry.style, length});
    }
    return bars;
}

std::vector<chart::Box> frame_time_boxes(const Subject& subject) {
    std::vector<chart::Box> boxes;
    boxes.reserve(subject.entries.size());
    for (const Entry& entry : subject.entries) {
        boxes.push_back({entry.style, all_frame_ms(entry.summary.repeats)});
    }
    return boxes;
}

std::vector<Line> frame_time_lines(const Subject& subject) {
    std::vector<Line> series;
    for (const Entry& entry : subject.entries) {
        Line& line = series.emplace_back(Line{entry.style, {}});
        for (const double ms : entry.summary.repeats.front().frame_ms) {
            line.points.push_back({static_cast<double>(line.points.size()), {ms, ms, ms}});
        }
    }
    return series;
}

/// Adds the point to the line with that style's label, which it starts if need be.
void extend(std::vector<Line>& series, const chart::Style& style, const chart::Point& point) {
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
        if (threads == 0 || (summary.configuration != summary.baseline && !summary.speed_up))
            continue;
        chart::Style style = entry.style;
        style.label = entry.variant;
        extend(series, style,
               {static_cast<double>(threads), estimate_of(summary, [](S s) { return s.fps; })});
    }
    std::erase_if(series, [](const Line& line) { return line.points.size() < 2; });
    if (series.empty()) return series;
    for (Line& line : series) {
        const double first = line.points.front().y.value;
        for (auto& [threads, y] : line.points) y = {y.value / first, y.low / first, y.high / first};
    }
    const double fewest = series.front().points.front().x;
    const double most = series.front().points.back().x;
    const Line ideal{
        {"ideal", "#b6bcc6", 2, chart::first_hollow_marker},
        {{fewest, Estimate::around(1, 0)}, {most, Estimate::around(most / fewest, 0)}}};
    series.insert(series.begin(), ideal);
    return series;
}

void add_lines(std::vector<chart::Chart>& charts, const chart::Caption& caption, Across across,
               const std::vector<Line>& series) {
    if (!series.empty()) charts.push_back(chart::lines(caption, across, series));
}

}  // namespace

std::vector<chart::Chart> subject_charts(const Subject& subject) {
    std::vector<chart::Chart> charts;
    const auto add_bars = [&](const chart::Caption& caption, Measure measure) {
        const std::vector<chart::Bar> bars = bars_of(subject, measure);
        if (!bars.empty()) charts.push_back(chart::bars(caption, bars));
    };
    add_bars({"Time for the run", "seconds"}, [](S s) { return s.seconds; });
    add_bars({"Frame rate", "frames per second"}, [](S s) { return s.fps; });
    charts.push_back(chart::boxes({"Frame times", "p1, quartiles, median and p99, in ms"},
                                  frame_time_boxes(subject)));
    add_bars({"CPU use", "percent of one core"}, [](S s) { return s.cpu_percent; });
    add_lines(charts, {"Each frame's time", "ms"}, Across::frames, frame_time_lines(subject));
    add_lines(charts, {"Speed-up against threads", "times the rate of the fewest"}, Across::threads,
              thread_lines(subject));
    add_bars({"Peak host memory", "MiB"}, [](S s) { return mebibytes(s.peak_memory_bytes); });
    add_bars({"Peak GPU memory", "MiB"}, [](S s) { return mebibytes(s.peak_device_memory_bytes); });
    add_bars({"Time to present", "ms per frame"}, [](S s) { return s.present_ms.value_or(0); });
    return charts;
}

std::vector<chart::Chart> scaling_charts(std::vector<const Subject*> subjects) {
    std::vector<chart::Chart> charts;
    if (subjects.size() < 2) return charts;
    std::ranges::stable_sort(subjects, {}, &Subject::triangles);
    const auto add = [&](const chart::Caption& caption, Measure measure) {
        std::vector<Line> series;
        for (const Subject* subject : subjects) {
            for (const chart::Bar& bar : bars_of(*subject, measure))
                extend(series, bar.style, {static_cast<double>(subject->triangles), bar.length});
        }
        add_lines(charts, caption, Across::triangles, series);
    };
    add({"Frame time against triangle count", "mean ms"}, [](S s) { return s.mean_ms; });
    add({"Build time against triangle count", "ms"}, [](S s) { return 1000 * s.build_seconds; });
    return charts;
}

}  // namespace twinray
