#include "app/report/svg.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>

#include "app/output/terminal.hpp"
#include "app/report/wrapping.hpp"

namespace twinray::chart {

std::string escaped(std::string_view text) {
    g_autofree char* markup = g_markup_escape_text(printable(text).c_str(), -1);
    return markup;
}

std::string text(glm::dvec2 at, std::string_view words, Lettering lettering, Anchor anchor) {
    struct Type {
        double size;
        int weight;
        std::string_view colour;
    };
    constexpr std::array<Type, 4> types{
        {{15, 700, ink}, {12, 400, ink}, {12, 600, ink}, {11, 400, muted}}};
    constexpr std::array anchors{"start", "middle", "end"};
    constexpr double centre_to_baseline = 0.35;
    const Type& type = types.at(static_cast<std::size_t>(lettering));
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:g}" font-weight="{}" )"
                       R"(fill="{}" text-anchor="{}">{}</text>)",
                       at.x, at.y + centre_to_baseline * type.size, type.size, type.weight,
                       type.colour, anchors.at(static_cast<std::size_t>(anchor)), escaped(words));
}

double width_of(std::string_view words) {
    constexpr double letter_width = 6.6;
    return letter_width * static_cast<double>(columns_of(printable(words)));
}

std::string stroke(const Style& style) {
    constexpr std::array patterns{"none", "6 3", "2 2", "8 3 2 3", "12 3", "2 6"};
    return fmt::format(R"(fill="none" stroke="{}" stroke-width="1.8" stroke-dasharray="{}")",
                       style.colour, patterns.at(style.dashes % patterns.size()));
}

std::string segment(glm::dvec2 from, glm::dvec2 to, std::string_view attributes) {
    return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)", from.x, from.y, to.x, to.y,
                       attributes);
}

std::string rule(glm::dvec2 from, glm::dvec2 to, std::string_view colour) {
    return segment(from, to, fmt::format(R"(stroke="{}" stroke-width="1.2")", colour));
}

std::string error_bar(glm::dvec2 from, glm::dvec2 to, std::string_view colour) {
    if (from == to) return "";
    const glm::dvec2 cap = from.y == to.y ? glm::dvec2(0, 4) : glm::dvec2(4, 0);
    return R"(<g class="error-bar">)" + rule(from, to, colour) +
           rule(from - cap, from + cap, colour) + rule(to - cap, to + cap, colour) + "</g>";
}

std::string band(double from, double to, double y, std::string_view colour) {
    // Light enough that an error bar shows on it, in grey too.
    return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="15" rx="2" )"
                       R"(fill="{}" fill-opacity="0.75"/>)",
                       from, y - 7.5, std::max(to - from, 2.0), colour);
}

std::string marker(glm::dvec2 at, const Style& style) {
    constexpr std::array<std::string_view, first_hollow_marker> shapes{
        "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z",  // A circle,
        "m-3 -3h6v6h-6z",                                // a square,
        "m0 -4.5l4 7.5h-8z",                             // a triangle,
        "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z",           // a diamond,
        "m0 4.5l4 -7.5h-8z",                             // a triangle on its point
        "m-4 -4l8 8h-8l8 -8z"};                          // and an hourglass.
    const bool hollow = style.marker / shapes.size() % 2 == 1;
    return fmt::format(R"(<path d="M{:.1f} {:.1f}{}" fill="{}" stroke="{}" stroke-width="1.2"/>)",
                       at.x, at.y, shapes.at(style.marker % shapes.size()),
                       hollow ? "#fff" : style.colour, style.colour);
}

}  // namespace twinray::chart
