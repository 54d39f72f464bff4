#include <fmt/core.h>

#include <algorithm>

#include "app/output/figures.hpp"
#include "app/report/entries.hpp"
#include "app/report/page_template.hpp"
#include "app/report/report.hpp"
#include "app/report/table.hpp"

namespace twinray {
namespace {

using chart::escaped;

std::string label_of(std::string fact) {
    std::ranges::replace(fact, '_', ' ');
    return fact;
}

std::string facts_html(std::string_view title, const Facts& facts) {
    std::string html = fmt::format("<div><h4>{}</h4><dl>", title);
    for (const auto& [name, value] : facts) {
        html += fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(label_of(name)), escaped(value));
    }
    return html + "</dl></div>\n";
}

std::string warning_html(std::string_view text) {
    return fmt::format("<p class=\"warning\">{}</p>\n", escaped(text));
}

std::string sitting_html(const Results& results, const std::string& name) {
    std::string html = fmt::format(
        "<section class=\"sitting\"><h3>{}{}<span>{}</span></h3>\n<div class=\"facts\">{}{}{}</div>"
        "<h4>To repeat it</h4><pre>{}</pre>\n",
        name.empty() ? "" : name + ": ", escaped(fact_or_blank(results.machine, "cpu")),
        escaped(results.date), facts_html("Machine", results.machine),
        facts_html("Settings", results.settings), facts_html("Versions", results.versions),
        escaped(results.command));
    if (results.interrupted)
        html += warning_html("Stopped early. These are the runs that finished.");
    for (const Failure& failure : results.failures) {
        html += warning_html("Failed: " + failure_text(failure));
    }
    return html + "</section>\n";
}

std::string settings_warning(std::span<const Results> sittings) {
    for (const char* name : {"look", "flight", "frames", "normals", "animation", "hidden_parts",
                             "variant", "lighting"}) {
        const std::string first = fact_or_blank(sittings.front().settings, name);
        for (const Results& results : sittings) {
            if (fact_or_blank(results.settings, name) == first) continue;
            return warning_html(fmt::format(
                "These result files differ in their {}, so their times measure different work.",
                label_of(name)));
        }
    }
    return "";
}

std::string row_html(const std::vector<std::string>& cells, std::string_view tag,
                     std::string_view key) {
    std::string html = fmt::format("<tr><{0} class=\"name\">{1}</{0}>", tag, key);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        html += fmt::format("<{0}{1}>{2}</{0}>", tag, i < naming_columns ? " class=\"name\"" : "",
                            escaped(cells[i]));
    }
    return html + "</tr>\n";
}

std::string table_html(const Subject& subject, std::size_t sittings) {
    std::vector<Summary> summaries;
    summaries.reserve(subject.entries.size());
    for (const Entry& entry : subject.entries) summaries.push_back(entry.summary);
    const Table table = table_of(summaries);
    std::string html = "<div class=\"table\"><table>" + row_html(table.front(), "th", "");
    for (std::size_t i = 0; i < subject.entries.size(); ++i) {
        const Entry& entry = subject.entries[i];
        html += row_html(table[i + 1], "td",
                         fmt::format(R"(<i style="background:{}"></i>{})", entry.style.colour,
                                     sitting_name(entry.sitting, sittings)));
    }
    return html + "</table></div>\n";
}

/// The fastest entry, and its proven speed-up if it has one.
std::string headline(const Subject& subject) {
    const Entry& best = *std::max_element(
        subject.entries.begin(), subject.entries.end(), [](const Entry& a, const Entry& b) {
            return a.summary.statistics.fps < b.summary.statistics.fps;
        });
    std::string html = fmt::format("<p><strong>{} FPS</strong>at best: {}</p>",
                                   figure(best.summary.statistics.fps), escaped(best.style.label));
    if (!best.summary.speed_up) return html;
    return html + fmt::format("<p><strong>{}&times;</strong>as fast as {}; {} pixels differ</p>",
                              figure(*best.summary.speed_up),
                              escaped(contender_name(best.summary.baseline)),
                              grouped(best.summary.check->different_pixels));
}

std::string subject_html(const Subject& subject, std::size_t sittings) {
    const std::string picture =
        subject.picture.empty() ? ""
                                : fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)",
                                              escaped(subject.name), escaped(subject.picture));
    return fmt::format(
        "<section class=\"model\"><header>{}<div><h2>{}</h2><p>{} triangles, loaded in {} s</p>{}"
        "</div></header>\n{}<div class=\"charts\">{}</div></section>\n",
        picture, escaped(subject.name), grouped(subject.triangles),
        figure(subject.entries.front().summary.repeats.front().load_seconds), headline(subject),
        table_html(subject, sittings), subject_plots(subject));
}

}  // namespace

std::string report_html(std::span<const Results> sittings) {
    std::string body;
    for (std::size_t i = 0; i < sittings.size(); ++i) {
        body += sitting_html(sittings[i], sitting_name(i, sittings.size()));
    }
    body += settings_warning(sittings);
    const std::vector<Subject> subjects = subjects_of(sittings);
    if (const std::string plots = scaling_plots(subjects); !plots.empty()) {
        body += "<section><h2>Cost against size</h2><div class=\"charts\">" + plots +
                "</div></section>\n";
    }
    for (const Subject& subject : subjects) body += subject_html(subject, sittings.size());

    std::string page(page_template);
    const auto fill = [&page](std::string_view marker, std::string_view html) {
        page.replace(page.find(marker), marker.size(), html);
    };
    // From the end, so that no marker is looked for in text that came from a user.
    fill("<!--comparison-->", escaped(comparison_note(' ')));
    fill("<!--results-->", body);
    return page;
}

}  // namespace twinray
