#pragma once

// Charts as SVG, each with its own title and legend. Each must be given something to draw.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/report/svg.hpp"

namespace twinray::chart {

struct Caption {
    std::string title;
    std::string unit;
};

struct Chart {
    std::string title;
    /// In SVG units, which are about pixels.
    glm::dvec2 size;
    std::string marks;

    /// An element for a page.
    [[nodiscard]] std::string element() const;
    /// A file's root element. It says itself what it is of, and lists `footnotes`.
    [[nodiscard]] std::string document(std::string_view subject,
                                       std::span<const std::string> footnotes) const;
};

/// A value and the ends of its error bar.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    static Estimate around(double value, double deviation) {
        return {value, value - deviation, value + deviation};
    }
};

struct Bar {
    Style style;
    Estimate length;
};

struct Box {
    Style style;
    std::vector<double> samples;
};

struct Point {
    double x = 0;
    Estimate y;
};

struct Line {
    Style style;
    std::vector<Point> points;
};

/// What a line chart's horizontal axis counts.
enum class Across { frames, threads, triangles };

/// Error bars here and in `lines` are said to be standard deviations.
Chart bars(Caption caption, const std::vector<Bar>& rows);
/// A marker and its interval for each row, on either side of 0.
Chart intervals(const Caption& caption, const std::vector<Bar>& rows);
/// Boxes span the quartiles, and whiskers the 1st to the 99th percentile.
Chart boxes(const Caption& caption, const std::vector<Box>& rows);
Chart lines(Caption caption, Across across, const std::vector<Line>& series);

}  // namespace twinray::chart
