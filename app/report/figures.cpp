#include <fmt/core.h>
#include <glib.h>

#include <system_error>

#include "app/report/latex.hpp"
#include "app/report/sections.hpp"
#include "os/files.hpp"
#include "os/mapped_file.hpp"

namespace twinray {
namespace {

namespace fs = std::filesystem;

/// In each file's first line, which marks it as one that may be replaced.
constexpr std::string_view signature = "Written by Twinray, which will replace it.";
constexpr std::string_view document_name = "tables.tex";
/// More would swamp a chart.
constexpr std::size_t most_footnotes = 3;

/// Lower-case letters and digits with single dashes between, which is safe in a path and in TeX.
std::string slug(const std::string& text) {
    constexpr std::size_t longest = 60;
    std::string name;
    for (const char c : text.substr(0, longest)) {
        if (g_ascii_isalnum(c)) {
            name += g_ascii_tolower(c);
        } else if (c != '\'' && !name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    if (name.ends_with('-')) name.pop_back();
    return name.empty() ? "model" : name;
}

std::string latex_file(std::string_view source) {
    return fmt::format("% {}\n{}", signature, source);
}

std::vector<std::string> footnotes_of(const ReportSection& section) {
    std::vector<std::string> lines;
    for (const std::string& warning : section.warnings) lines.push_back("Warning: " + warning);
    if (lines.size() <= most_footnotes) return lines;
    lines.resize(most_footnotes - 1);
    lines.push_back(
        fmt::format("The table has {} more warnings.", section.warnings.size() - lines.size()));
    return lines;
}

/// The files of some sections, each under a name of its own.
class FigureSet {
public:
    void add(const ReportSection& section) {
        body_ += fmt::format("\\subsection*{{{}}}\n{}\n\n", latex::escaped(section.title),
                             latex::escaped(section.lead));
        for (const Table& table : section.tables) {
            std::string source = latex::tabular(table);
            // They go with the figures into whatever document takes the table.
            if (&table == &section.tables.back()) source += warnings_of(section);
            const std::string name = add_file(section, table.title, ".tex", latex_file(source));
            body_ += fmt::format("\\input{{{}}}\n\n", name);
        }
        for (const std::string& note : section.notes) body_ += latex::escaped(note) + "\n\n";
        const std::vector<std::string> footnotes = footnotes_of(section);
        for (const chart::Chart& chart : section.charts) {
            add_file(section, chart.title, ".svg",
                     fmt::format("<!-- {} -->\n{}", signature,
                                 chart.document(section.title, footnotes)));
        }
    }

    /// By name.
    Facts take_files() {
        files_.emplace(document_name, latex_file(latex::document(body_)));
        return std::move(files_);
    }

private:
    static std::string warnings_of(const ReportSection& section) {
        std::string source;
        for (const std::string& warning : section.warnings)
            source += fmt::format("\nWarning: {}\n", latex::escaped(warning));
        return source;
    }

    std::string add_file(const ReportSection& section, const std::string& title,
                         std::string_view extension, std::string contents) {
        const std::string stem = slug(section.title) + "-" + slug(title);
        int& copies = copies_[stem];
        std::string name =
            fmt::format("{}{}{}", stem, ++copies > 1 ? fmt::format("-{}", copies) : "", extension);
        files_.emplace(name, std::move(contents));
        return name;
    }

    Facts files_;
    std::map<std::string, int> copies_;
    std::string body_;
};

void require_ours(const fs::path& file) {
    if (!os::identify(file)) return;
    const os::MappedFile old(file);
    if (old.bytes().substr(0, 2 * signature.size()).find(signature) != std::string_view::npos)
        return;
    throw std::system_error(
        std::make_error_code(std::errc::file_exists),
        file.string() + " is not one of Twinray's figures, and is not replaced");
}

}  // namespace

void prepare_figures_folder(const fs::path& folder) {
    std::error_code reported_below;
    fs::create_directories(folder, reported_below);
    os::require_writable(folder / document_name);
    require_ours(folder / document_name);
}

void write_figures(const Report& report, const fs::path& folder) {
    FigureSet figures;
    for (const ReportSection& section : change_sections(report)) figures.add(section);
    const std::vector<Subject> subjects = subjects_of(report);
    figures.add(summary_section(report, subjects));
    for (const Subject& subject : subjects) figures.add(subject_section(subject));

    const Facts files = figures.take_files();
    for (const auto& [name, contents] : files) require_ours(folder / name);
    for (const auto& [name, contents] : files) os::write_file(folder / name, contents);
}

}  // namespace twinray
