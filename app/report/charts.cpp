#include "app/report/charts.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <functional>

#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"
#include "app/report/axis.hpp"
#include "app/timing/summary.hpp"

namespace twinray::chart {
namespace {

// In SVG units, which are about pixels.
constexpr double chart_width = 520;
constexpr double row_height = 24;
constexpr double letter_width = 6.3;

/// The part of a chart inside its axes.
struct Plot {
    double left;
    double top;
    double right;
    double bottom;

    [[nodiscard]] double x(double share) const { return std::lerp(left, right, share); }
    [[nodiscard]] double y(double share) const { return std::lerp(bottom, top, share); }
};

std::string text(double x, double y, std::string_view kind, std::string_view words) {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", x, y, kind,
                       escaped(words));
}

std::string segment(glm::dvec2 from, glm::dvec2 to, std::string_view attributes) {
    return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)", from.x, from.y, to.x, to.y,
                       attributes);
}

std::string band(double from, double to, double y, std::string_view colour) {
    return fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="15" rx="2" fill="{}"/>)", from,
        y - 7.5, std::max(to - from, 2.0), colour);
}

std::string stroke(const Style& style) {
    constexpr std::array patterns{"none", "6 3", "2 2", "8 3 2 3"};
    return fmt::format(R"(fill="none" stroke="{}" stroke-width="1.8" stroke-dasharray="{}")",
                       style.colour, patterns.at(style.dashes % patterns.size()));
}

std::string horizontal_axis(const Axis& axis, const Plot& plot) {
    std::string svg;
    for (const double tick : axis.ticks()) {
        const double x = plot.x(axis.share(tick));
        svg += segment({x, plot.top}, {x, plot.bottom}, R"(class="grid")") +
               text(x, plot.bottom + 12, "tick middle", tick_label(tick));
    }
    return svg;
}

std::string vertical_axis(const Axis& axis, const Plot& plot) {
    std::string svg;
    for (const double tick : axis.ticks()) {
        const double y = plot.y(axis.share(tick));
        svg += segment({plot.left, y}, {plot.right, y}, R"(class="grid")") +
               text(plot.left - 6, y, "tick end", tick_label(tick));
    }
    return svg;
}

std::string captioned(std::string_view title, std::string_view unit, const Axis& axis,
                      double height, std::string_view svg, std::string_view legend = "") {
    return fmt::format(
        "<figure><figcaption><b>{0}</b> {1}{2}</figcaption>\n"
        "<svg viewBox=\"0 0 {3} {4}\" role=\"img\" aria-label=\"{0}\">{5}</svg>{6}</figure>\n",
        escaped(title), escaped(unit), axis.is_logarithmic() ? ", logarithmic" : "", chart_width,
        height, svg, legend);
}

/// Draws a row at height y, given the map from a value to x.
using DrawRow = std::string (*)(const Row&, double y, const std::function<double(double)>& x);

std::string row_chart(std::string_view title, std::string_view unit, const std::vector<Row>& rows,
                      DrawRow draw) {
    if (rows.empty()) return "";
    std::vector<double> extremes;
    std::size_t letters = 0;
    for (const Row& row : rows) {
        for (const double share : {0.01, 0.99}) extremes.push_back(percentile(row.values, share));
        letters = std::max(letters, row.style.label.size());
    }
    const Axis axis = Axis::covering(extremes);
    const Plot plot{std::min(10 + letter_width * static_cast<double>(letters), 0.55 * chart_width),
                    0, chart_width - 48, row_height * static_cast<double>(rows.size()) + 4};
    std::string svg = horizontal_axis(axis, plot);
    double y = 2 + row_height / 2;
    for (const Row& row : rows) {
        svg += text(plot.left - 8, y, "end", row.style.label) +
               draw(row, y, [&](double value) { return plot.x(axis.share(value)); });
        y += row_height;
    }
    return captioned(title, unit, axis, plot.bottom + 24, svg);
}

std::string draw_bar(const Row& row, double y, const std::function<double(double)>& x) {
    const double value = row.values.front();
    return band(x(0), x(value), y, row.style.colour) +
           text(x(value) + 6, y, "value", figure(value));
}

std::string draw_box(const Row& row, double y, const std::function<double(double)>& x) {
    const auto at = [&](double share) { return x(percentile(row.values, share)); };
    const std::string whisker = stroke({"", row.style.colour});
    std::string svg = segment({at(0.01), y}, {at(0.99), y}, whisker);
    for (const double end : {at(0.01), at(0.99)})
        svg += segment({end, y - 4}, {end, y + 4}, whisker);
    return svg + band(at(0.25), at(0.75), y, row.style.colour) +
           segment({at(0.5), y - 9}, {at(0.5), y + 9}, R"(class="median")") +
           text(at(0.99) + 6, y, "value", figure(percentile(row.values, 0.5)));
}

std::string legend_of(const std::vector<Line>& series) {
    std::string legend = R"(<ul class="legend">)";
    for (const Line& line : series) {
        legend +=
            fmt::format(R"(<li><svg viewBox="0 0 24 8">{}</svg>{}</li>)",
                        segment({0, 4}, {24, 4}, stroke(line.style)), escaped(line.style.label));
    }
    return legend + "</ul>";
}

}  // namespace

std::string escaped(std::string_view text) {
    g_autofree char* html = g_markup_escape_text(printable(text).c_str(), -1);
    return html;
}

std::string bars(std::string_view title, std::string_view unit, const std::vector<Row>& rows) {
    return row_chart(title, unit, rows, draw_bar);
}

std::string boxes(std::string_view title, std::string_view unit, const std::vector<Row>& rows) {
    return row_chart(title, unit, rows, draw_box);
}

std::string lines(std::string_view title, std::string_view unit, Across across,
                  const std::vector<Line>& series) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Line& line : series) {
        for (const glm::dvec2 point : line.points) {
            xs.push_back(point.x);
            ys.push_back(point.y);
        }
    }
    if (xs.empty()) return "";
    const auto [least, most] = std::minmax_element(xs.begin(), xs.end());
    const Axis horizontal = across == Across::triangles
                                ? Axis::logarithmic(std::max(*least, 1.0), std::max(*most, 1.0))
                                : Axis::linear(*most, 1);
    const Axis vertical = across == Across::threads
                              ? Axis::linear(*std::max_element(ys.begin(), ys.end()))
                              : Axis::covering(ys);
    const Plot plot{44, 8, chart_width - 20, 188};
    constexpr std::array axis_names{"frame", "threads", "triangles, logarithmic"};
    std::string svg = horizontal_axis(horizontal, plot) + vertical_axis(vertical, plot) +
                      text(plot.x(0.5), plot.bottom + 28, "tick middle",
                           axis_names.at(static_cast<std::size_t>(across)));
    for (const Line& line : series) {
        std::string points;
        for (const glm::dvec2 point : line.points) {
            const double x = plot.x(horizontal.share(point.x));
            const double y = plot.y(vertical.share(point.y));
            points += fmt::format("{:.1f},{:.1f} ", x, y);
            if (across == Across::frames && line.points.size() > 1) continue;
            svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", x, y,
                               line.style.colour);
        }
        svg += fmt::format(R"(<polyline points="{}" {}/>)", points, stroke(line.style));
    }
    return captioned(title, unit, vertical, plot.bottom + 38, svg, legend_of(series));
}

}  // namespace twinray::chart
