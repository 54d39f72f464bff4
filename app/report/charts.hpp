#pragma once

// Charts as HTML figures that hold inline SVG. All text is escaped here.

#include <glm/vec2.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace twinray::chart {

/// The text as it is, between HTML tags or inside a quoted attribute.
std::string escaped(std::string_view text);

struct Style {
    std::string label;
    std::string_view colour;
    /// Tells apart lines of one colour; 0 is solid.
    int dashes = 0;
};

struct Row {
    Style style;
    /// One for a bar, and all the samples for a box.
    std::vector<double> values;
};

struct Line {
    Style style;
    std::vector<glm::dvec2> points;
};

/// What a line chart's horizontal axis counts.
enum class Across { frames, threads, triangles };

// Each returns nothing if it is given nothing to draw.
std::string bars(std::string_view title, std::string_view unit, const std::vector<Row>& rows);
/// Boxes span the quartiles, and whiskers the 1st to the 99th percentile.
std::string boxes(std::string_view title, std::string_view unit, const std::vector<Row>& rows);
std::string lines(std::string_view title, std::string_view unit, Across across,
                  const std::vector<Line>& series);

}  // namespace twinray::chart
