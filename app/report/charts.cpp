#include "app/report/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/output/figures.hpp"
#include "app/report/axis.hpp"
#include "app/report/wrapping.hpp"
#include "app/timing/summary.hpp"

namespace twinray::chart {
namespace {

constexpr double usual_width = 520;
constexpr double caption_height = 44;
constexpr double row_height = 24;
constexpr double line_height = 17;
constexpr std::string_view typeface = R"(font-family="Roboto, Helvetica, Arial, sans-serif")";
constexpr std::string_view deviation_note = "; error bars are ±1 standard deviation of the repeats";

/// The part of a chart inside its axes.
struct Plot {
    double left;
    double top;
    double right;
    double bottom;

    [[nodiscard]] double x(double share) const { return std::lerp(left, right, share); }
    [[nodiscard]] double y(double share) const { return std::lerp(bottom, top, share); }
};

std::string horizontal_axis(const Axis& axis, const Plot& plot) {
    std::string svg;
    for (const double tick : axis.ticks()) {
        const double x = plot.x(axis.share(tick));
        svg += rule({x, plot.top}, {x, plot.bottom}, tick == 0 ? muted : faint) +
               text({x, plot.bottom + 12}, tick_label(tick), Lettering::tick, Anchor::middle);
    }
    return svg;
}

std::string vertical_axis(const Axis& axis, const Plot& plot) {
    std::string svg;
    for (const double tick : axis.ticks()) {
        const double y = plot.y(axis.share(tick));
        svg += rule({plot.left, y}, {plot.right, y}, faint) +
               text({plot.left - 6, y}, tick_label(tick), Lettering::tick, Anchor::end);
    }
    return svg;
}

Chart captioned(const Caption& caption, const Axis& axis, glm::dvec2 size, const std::string& svg) {
    const std::string unit = (axis.is_logarithmic() ? "logarithmic: " : "") + caption.unit;
    return {caption.title, size,
            text({0, 10}, caption.title, Lettering::title) + text({0, 28}, unit, Lettering::tick) +
                svg};
}

/// `draw` is given a row, its height and the map from a value to x. Long labels widen the chart.
template <class Row, class Draw>
Chart row_chart(const Caption& caption, const Axis& axis, const std::vector<Row>& rows, Draw draw) {
    constexpr double least_plot_width = 240;
    constexpr double room_for_values = 52;
    double left = 0;
    for (const Row& row : rows) left = std::max(left, 10 + width_of(row.style.label));
    const Plot plot{left, caption_height,
                    std::max(usual_width - room_for_values, left + least_plot_width),
                    caption_height + row_height * static_cast<double>(rows.size()) + 4};
    std::string svg = horizontal_axis(axis, plot);
    double y = plot.top + 2 + row_height / 2;
    for (const Row& row : rows) {
        svg += text({plot.left - 8, y}, row.style.label, Lettering::label, Anchor::end) +
               draw(row, y, [&](double value) { return plot.x(axis.share(value)); });
        y += row_height;
    }
    return captioned(caption, axis, {plot.right + room_for_values, plot.bottom + 24}, svg);
}

/// Entries flow from left to right, from the height of `chart`, which grows to hold them.
void add_legend(const std::vector<Line>& series, Chart& chart) {
    constexpr double sample_width = 34;
    glm::dvec2 at(0, chart.size.y + line_height / 2);
    for (const Line& line : series) {
        const double width = sample_width + 6 + width_of(line.style.label);
        if (at.x > 0 && at.x + width > chart.size.x) at = {0, at.y + line_height};
        chart.marks +=
            segment(at, at + glm::dvec2(sample_width, 0), stroke(line.style)) +
            marker(at + glm::dvec2(sample_width / 2, 0), line.style) +
            text(at + glm::dvec2(sample_width + 6, 0), line.style.label, Lettering::label);
        chart.size.x = std::max(chart.size.x, width);
        at.x += width + 10;
    }
    chart.size.y = at.y + line_height / 2;
}

std::string draw_line(const Line& line, Across across, const Axis& horizontal, const Axis& vertical,
                      const Plot& plot) {
    constexpr std::size_t markers_among_frames = 6;
    const std::size_t stride =
        across == Across::frames ? 1 + line.points.size() / markers_among_frames : 1;
    std::string corners;
    std::string marks;
    for (std::size_t i = 0; i < line.points.size(); ++i) {
        const Estimate& y = line.points[i].y;
        const double x = plot.x(horizontal.share(line.points[i].x));
        const auto at = [&](double value) { return glm::dvec2(x, plot.y(vertical.share(value))); };
        corners += fmt::format("{:.1f},{:.1f} ", x, at(y.value).y);
        // Staggered, so that the markers of lines that lie together do not hide each other.
        if ((i + line.style.marker) % stride != 0) continue;
        marks +=
            error_bar(at(y.low), at(y.high), line.style.colour) + marker(at(y.value), line.style);
    }
    return fmt::format(R"(<polyline points="{}" {}/>)", corners, stroke(line.style)) + marks;
}

}  // namespace

std::string Chart::element() const {
    return fmt::format(R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}" {}>{}</svg>)",
                       size.x, size.y, escaped(title), typeface, marks);
}

std::string Chart::document(std::string_view subject,
                            std::span<const std::string> footnotes) const {
    constexpr double margin = 12;
    constexpr std::size_t footnote_columns = 88;
    std::string svg = text({0, -line_height / 2}, subject, Lettering::label) + marks;
    double bottom = size.y;
    for (const std::string& footnote : footnotes) {
        for (const std::string& line : wrapped(footnote, footnote_columns)) {
            svg += text({0, bottom + line_height / 2}, line, Lettering::tick);
            bottom += line_height;
        }
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0:.0f} {1:.0f}" {2}><title>{3}: {4}</title>)"
        R"svg(<rect width="100%" height="100%" fill="#fff"/><g transform="translate({5} {6})">)svg"
        "{7}</g></svg>\n",
        std::max(size.x, width_of(subject)) + 2 * margin, bottom + line_height + 2 * margin,
        typeface, escaped(subject), escaped(title), margin, margin + line_height, svg);
}

Chart bars(Caption caption, const std::vector<Bar>& rows) {
    std::vector<double> ends;
    for (const Bar& row : rows) ends.insert(ends.end(), {row.length.value, row.length.high});
    if (std::ranges::any_of(rows, [](const Bar& row) { return row.length.low < row.length.high; }))
        caption.unit += deviation_note;
    return row_chart(caption, Axis::covering(ends), rows, [](const Bar& row, double y, auto x) {
        const auto [value, low, high] = row.length;
        return band(x(0), x(value), y, row.style.colour) + error_bar({x(low), y}, {x(high), y}) +
               text({x(high) + 6, y}, figure(value), Lettering::value);
    });
}

Chart intervals(const Caption& caption, const std::vector<Bar>& rows) {
    double least = 0;
    double most = 0;
    for (const Bar& row : rows) {
        least = std::min(least, row.length.low);
        most = std::max(most, row.length.high);
    }
    return row_chart(
        caption, Axis::between(least, most), rows, [](const Bar& row, double y, auto x) {
            const auto [value, low, high] = row.length;
            return error_bar({x(low), y}, {x(high), y}) + marker({x(value), y}, row.style) +
                   text({x(high) + 8, y}, fmt::format("{:+.1f}", value), Lettering::value);
        });
}

Chart boxes(const Caption& caption, const std::vector<Box>& rows) {
    std::vector<double> ends;
    for (const Box& row : rows) {
        for (const double share : {0.01, 0.99}) ends.push_back(percentile(row.samples, share));
    }
    return row_chart(caption, Axis::covering(ends), rows, [](const Box& row, double y, auto x) {
        const auto at = [&](double share) { return x(percentile(row.samples, share)); };
        const std::string whisker = stroke({"", row.style.colour});
        std::string svg = segment({at(0.01), y}, {at(0.99), y}, whisker);
        for (const double end : {at(0.01), at(0.99)})
            svg += segment({end, y - 4}, {end, y + 4}, whisker);
        return svg + band(at(0.25), at(0.75), y, row.style.colour) +
               rule({at(0.5), y - 9}, {at(0.5), y + 9}, ink) +
               text({at(0.99) + 6, y}, figure(percentile(row.samples, 0.5)), Lettering::value);
    });
}

Chart lines(Caption caption, Across across, const std::vector<Line>& series) {
    std::vector<double> xs;
    std::vector<double> ys;
    bool has_errors = false;
    for (const Line& line : series) {
        for (const Point& point : line.points) {
            xs.push_back(point.x);
            ys.insert(ys.end(), {point.y.value, point.y.high});
            has_errors = has_errors || point.y.low < point.y.high;
        }
    }
    if (has_errors) caption.unit += deviation_note;
    const auto [least, most] = std::ranges::minmax(xs);
    const Axis horizontal = across == Across::triangles
                                ? Axis::logarithmic(std::max(least, 1.0), std::max(most, 1.0))
                                : Axis::between(0, most, 1);
    const Axis vertical =
        across == Across::threads ? Axis::between(0, std::ranges::max(ys)) : Axis::covering(ys);
    const Plot plot{44, caption_height + 4, usual_width - 20, caption_height + 184};
    constexpr std::array axis_names{"frame", "threads", "triangles, logarithmic"};
    std::string svg =
        horizontal_axis(horizontal, plot) + vertical_axis(vertical, plot) +
        text({plot.x(0.5), plot.bottom + 28}, axis_names.at(static_cast<std::size_t>(across)),
             Lettering::tick, Anchor::middle);
    for (const Line& line : series) svg += draw_line(line, across, horizontal, vertical, plot);
    Chart chart = captioned(caption, vertical, {usual_width, plot.bottom + 38}, svg);
    add_legend(series, chart);
    return chart;
}

}  // namespace twinray::chart
