#include "app/report/latex.hpp"

#include <fmt/core.h>
#include <glib.h>

#include "app/output/terminal.hpp"

namespace twinray::latex {
namespace {

constexpr std::size_t rows_on_a_page = 40;

std::string spelling(gunichar character) {
    switch (character) {
        case '\\': return "\\textbackslash{}";
        case '^': return "\\textasciicircum{}";
        case '~': return "\\textasciitilde{}";
        case '<': return "\\textless{}";
        case '>': return "\\textgreater{}";
        case '|': return "\\textbar{}";
        case '"': return "\\texttt{\\char34}";
        default: break;
    }
    const auto among = [character](std::u32string_view set) {
        return set.find(character) != std::u32string_view::npos;
    };
    const auto letter = static_cast<char>(character);
    if (among(U"{}$&#_%")) return {'\\', letter};
    // These would join the command before them, or their neighbours in a ligature.
    if (among(U"[*-`'")) return fmt::format("{{}}{}", letter);
    const bool accented = character >= U'À' && character <= U'ÿ' && !among(U"ÐÞðþ");
    if (character > 127 && !accented) return fmt::format("{{}}[U+{:04X}]", character);
    std::string utf8(6, '\0');
    utf8.resize(g_unichar_to_utf8(character, utf8.data()));
    return utf8;
}

std::string row_of(const std::vector<std::string>& cells) {
    std::string row;
    for (const std::string& cell : cells)
        row += (&cell == cells.data() ? "" : " & ") + escaped(cell);
    return row + " \\\\\n";
}

}  // namespace

std::string escaped(std::string_view text) {
    const std::string valid = printable(text);
    std::string source;
    for (const char* at = valid.c_str(); *at != '\0'; at = g_utf8_next_char(at))
        source += spelling(g_utf8_get_char(at));
    return source;
}

std::string tabular(const Table& table) {
    std::string columns;
    for (const Align align : table.alignment) columns += align == Align::left ? 'l' : 'r';
    const std::string start = fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n", columns,
                                          row_of(table.rows[0]));
    const std::string end = "\\hline\n\\end{tabular}\n";
    std::string source = start;
    for (std::size_t i = 1; i < table.rows.size(); ++i) {
        if (i > 1 && (i - 1) % rows_on_a_page == 0) source.append(end).append("\n").append(start);
        source += row_of(table.rows[i]);
    }
    return source + end;
}

std::string document(std::string_view body) {
    return fmt::format(R"(\documentclass{{article}}
\usepackage[a4paper,landscape,margin=12mm,includefoot]{{geometry}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{6pt}}
\setlength{{\tabcolsep}}{{3pt}}
\begin{{document}}
\scriptsize
{}\end{{document}}
)",
                       body);
}

}  // namespace twinray::latex
