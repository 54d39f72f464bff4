#pragma once

// The marks that charts are made of. They use no style sheet, which many SVG editors ignore.

#include <glm/vec2.hpp>
#include <string>
#include <string_view>

namespace twinray::chart {

inline constexpr std::string_view ink = "#1c2330";
inline constexpr std::string_view muted = "#5d6675";
inline constexpr std::string_view faint = "#e1e4ea";

/// The markers from this one on are the same shapes again, unfilled.
inline constexpr std::size_t first_hollow_marker = 6;

/// How a series looks. Its dashes and marker tell it apart with no colour.
struct Style {
    std::string label;
    std::string_view colour;
    /// 0 is solid.
    std::size_t dashes = 0;
    std::size_t marker = 0;
};

/// The text as it is, between HTML or XML tags or inside a quoted attribute.
std::string escaped(std::string_view text);

enum class Anchor { start, middle, end };
enum class Lettering { title, label, value, tick };

/// Centred on the point's height.
std::string text(glm::dvec2 at, std::string_view words, Lettering lettering,
                 Anchor anchor = Anchor::start);
/// About how wide the words are as a label.
double width_of(std::string_view words);

/// The attributes of a line in this style.
std::string stroke(const Style& style);
std::string segment(glm::dvec2 from, glm::dvec2 to, std::string_view attributes);
std::string rule(glm::dvec2 from, glm::dvec2 to, std::string_view colour);
/// A horizontal or vertical line with a cap at each end; nothing if it has no length.
std::string error_bar(glm::dvec2 from, glm::dvec2 to, std::string_view colour = ink);
std::string band(double from, double to, double y, std::string_view colour);
std::string marker(glm::dvec2 at, const Style& style);

}  // namespace twinray::chart
