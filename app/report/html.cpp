#include <fmt/core.h>

#include <algorithm>

#include <utility>
#include "app/output/figures.hpp"
#include "app/report/page_template.hpp"
#include "app/report/sections.hpp"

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

/// Such as "after: AMD EPYC".
std::string sitting_title(const Report& report, std::size_t sitting) {
    const Results& results = report.sittings[sitting];
    const std::string name = report.sittings.size() > 1 ? report.name_of(sitting) : results.label;
    return escaped((name.empty() ? "" : name + ": ") + fact_or_blank(results.machine, "cpu"));
}

/// What each sitting is, in a line.
std::string byline_html(const Report& report, std::size_t sitting) {
    const Results& results = report.sittings[sitting];
    std::string html = "<p class=\"byline\"><b>" + sitting_title(report, sitting) + "</b>";
    const std::string gpu = fact_or_blank(results.machine, "gpu");
    const std::string commit = fact_or_blank(results.versions, "commit");
    for (const std::string& fact :
         {gpu == unused_device ? "" : gpu, commit.empty() ? "" : "commit " + commit, results.date,
          report.sittings.size() > 1 ? results.file.filename().string() : ""}) {
        if (!fact.empty()) html += " &middot; " + escaped(fact);
    }
    return html + "</p>\n";
}

std::string sitting_html(const Report& report, std::size_t sitting) {
    const Results& results = report.sittings[sitting];
    std::string html = fmt::format(
        "<section class=\"sitting\"><h3>{}<span>{}</span></h3>\n<div class=\"facts\">{}{}{}</div>"
        "<h4>To repeat it</h4><pre>{}</pre>\n",
        sitting_title(report, sitting), escaped(results.date),
        facts_html("Machine", results.machine), facts_html("Settings", results.settings),
        facts_html("Versions", results.versions), escaped(results.command));
    if (results.interrupted)
        html += warning_html("Stopped early. These are the runs that finished.");
    for (const Failure& failure : results.failures) {
        html += warning_html("Failed: " + failure_text(failure));
    }
    return html + "</section>\n";
}

std::string table_html(const Table& table) {
    std::string html =
        fmt::format(R"(<div class="table"><table aria-label="{}">)", escaped(table.title));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        std::string key =
            row == 0 || table.colours.empty()
                ? ""
                : fmt::format(R"(<i style="background:{}"></i>)", table.colours[row - 1]);
        html += "<tr>";
        for (std::size_t column = 0; column < table.alignment.size(); ++column) {
            html += fmt::format("<{0}{1}>{2}{3}</{0}>", row == 0 ? "th" : "td",
                                table.alignment[column] == Align::left ? R"( class="name")" : "",
                                std::exchange(key, ""), escaped(table.rows[row][column]));
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

/// All but the title.
std::string contents_html(const ReportSection& section) {
    std::string html =
        section.lead.empty() ? "" : "<p class=\"lead\">" + escaped(section.lead) + "</p>\n";
    for (const Table& table : section.tables) html += table_html(table);
    for (const std::string& warning : section.warnings) html += warning_html(warning);
    for (const std::string& note : section.notes)
        html += "<p class=\"note\">" + escaped(note) + "</p>\n";
    html += "<div class=\"charts\">";
    for (const chart::Chart& chart : section.charts)
        html += "<figure>" + chart.element() + "</figure>\n";
    return html + "</div>";
}

std::string section_html(const ReportSection& section) {
    return fmt::format("<section><h2>{}</h2>\n{}</section>\n", escaped(section.title),
                       contents_html(section));
}

/// The fastest entry, and its proven speed-up if it has one.
std::string headline(const Subject& subject) {
    const Entry& best = subject.fastest();
    std::string html = fmt::format("<p><strong>{} FPS</strong>at best: {}</p>",
                                   figure(best.summary.statistics.fps), escaped(best.style.label));
    if (!best.summary.speed_up) return html;
    return html + fmt::format("<p><strong>{}&times;</strong>as fast as {}; {} pixels differ</p>",
                              figure(*best.summary.speed_up),
                              escaped(contender_name(best.summary.baseline)),
                              grouped(best.summary.check->different_pixels));
}

std::string subject_html(const Subject& subject) {
    const std::string picture =
        subject.picture.empty() ? ""
                                : fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)",
                                              escaped(subject.name), escaped(subject.picture));
    return fmt::format(
        "<section class=\"model\"><header>{}<div><h2>{}</h2><p>{} triangles, loaded in {} s</p>{}"
        "</div></header>\n{}</section>\n",
        picture, escaped(subject.name), grouped(subject.triangles),
        figure(subject.entries.front().summary.repeats.front().load_seconds), headline(subject),
        contents_html(subject_section(subject)));
}

}  // namespace

std::string report_html(const Report& report) {
    std::string body;
    for (std::size_t i = 0; i < report.sittings.size(); ++i) body += byline_html(report, i);
    for (const ReportSection& section : change_sections(report)) body += section_html(section);
    const std::vector<Subject> subjects = subjects_of(report);
    body += section_html(summary_section(report, subjects));
    for (std::size_t i = 0; i < report.sittings.size(); ++i) body += sitting_html(report, i);
    for (const Subject& subject : subjects) body += subject_html(subject);

    std::string page(page_template);
    const auto fill = [&page](std::string_view marker, std::string_view html) {
        page.replace(page.find(marker), marker.size(), html);
    };
    // From the end, so that no marker is looked for in text that came from a user.
    fill("<!--comparison-->", escaped(speed_up_note()));
    fill("<!--results-->", body);
    return page;
}

}  // namespace twinray
