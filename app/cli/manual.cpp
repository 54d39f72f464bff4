#include "app/cli/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/values.hpp"
#include "core/builtin/builtin.hpp"

namespace twinray::cli {
namespace {

std::string replaced(std::string_view text, char from, std::string_view to) {
    return fmt::to_string(fmt::join(split(text, from), to));
}

std::string spelling(const Option& option) {
    return fmt::format("{}{}{}{}{}", option.short_name, option.short_name.empty() ? "" : ", ",
                       option.name, option.value.empty() ? "" : " ", option.value);
}

std::vector<Option> options_of(Command command) {
    std::vector<Option> own;
    std::copy_if(options().begin(), options().end(), std::back_inserter(own),
                 [command](const Option& option) { return option.belongs_to(command); });
    return own;
}

/// What the placeholders in a command's usage stand for.
std::string notes(Command command) {
    if (command == Command::report) return "";
    std::string text = fmt::format(
        "MODEL is a mesh file, or a built-in scene: chess, chess:game, room, or fractal:LEVEL "
        "from {} to {}.\n",
        min_fractal_level, max_fractal_level);
    if (command == Command::bench) {
        text += "A LIST has commas between its items, and every combination is run.\n";
    }
    if (command == Command::info) return text;
    text += "Modes:\n";
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        text += fmt::format("  {}  {}\n", mode, mode_names.at(mode));
    }
    return text;
}

std::string roff(std::string_view text) {
    return replaced(text, '-', "\\-");
}

/// The words that complete an option's value; none if it is a file or a number.
std::string choices_of(const Option& option) {
    for (const Option& row : options()) {
        const bool has_choices = row.value.find('|') != std::string_view::npos;
        if (row.name == option.name && has_choices) return replaced(row.value, '|', " ");
    }
    return "";
}

std::string completion_cases(const CommandInfo& command) {
    std::string names;
    std::string values;
    for (const Option& option : options_of(command.command)) {
        names += fmt::format(" {}", option.name);
        if (option.value.empty()) continue;
        values += fmt::format("        {}{}{}) words='{}' files={} ;;\n", option.short_name,
                              option.short_name.empty() ? "" : "|", option.name, choices_of(option),
                              option.value == "FILE" || option.value == "FOLDER" ? "yes" : "no");
    }
    return fmt::format(
        "    {})\n      [[ $current == -* ]] && words='{}'\n      case $previous in\n{}"
        "      esac ;;\n",
        command.word.empty() ? "*" : command.word, names, values);
}

}  // namespace

std::string synopsis(const CommandInfo& command) {
    return fmt::format("twinray {}{}{}", command.word, command.word.empty() ? "" : " ",
                       command.operands);
}

std::string help_text(Command command) {
    std::string text = "Usage:\n";
    for (const CommandInfo& info : commands()) {
        if (command != Command::view && command != info.command) continue;
        text += fmt::format("  {:<31}{}\n", synopsis(info), info.summary);
    }
    text += "\nOptions:\n";
    for (const Option& option : options_of(command)) {
        constexpr std::size_t indent = 28;
        std::string lead = "  " + spelling(option);
        const bool fits = lead.size() + 2 <= indent;
        lead += fits ? std::string(indent - lead.size(), ' ') : "\n" + std::string(indent, ' ');
        text += fmt::format("{}{}\n", lead, option.help);
    }
    text += "\n" + notes(command);
    if (command == Command::view) {
        text +=
            "H in the viewer lists its keys. `twinray COMMAND --help` lists a command's options.\n";
    }
    return text;
}

std::string markdown_table() {
    std::string text = "| Option | Commands | Meaning |\n|---|---|---|\n";
    for (const Option& option : options()) {
        std::vector<std::string_view> words;
        for (const CommandInfo& info : commands()) {
            if (!option.belongs_to(info.command)) continue;
            words.push_back(info.word.empty() ? "viewer" : info.word);
        }
        text += fmt::format("| `{}` | {} | {} |\n", replaced(spelling(option), '|', "\\|"),
                            fmt::join(words, ", "), option.help);
    }
    return text;
}

std::string man_page(std::string_view version) {
    std::string synopses;
    std::string sections;
    for (const CommandInfo& info : commands()) {
        synopses += fmt::format(".B {}\n[OPTIONS]\n.br\n", roff(synopsis(info)));
        sections += fmt::format(".SS {}\n{}.\n", roff(synopsis(info)), info.summary);
        for (const Option& option : options_of(info.command)) {
            sections += fmt::format(".TP\n.B {}\n{}.\n", roff(spelling(option)), roff(option.help));
        }
    }
    return fmt::format(R"(.TH TWINRAY 1 "" "Twinray {}" "User Commands"
.SH NAME
twinray \- real-time ray-traced mesh viewer
.SH SYNOPSIS
{}.SH DESCRIPTION
Twinray ray-traces a mesh on the CPU or with CUDA, in a window or to a file, and times both engines.
H in the viewer lists its keys.
.PP
{}.SH COMMANDS
{}.SH ENVIRONMENT
.TP
.B TWINRAY_ISA
Forces the CPU engine's instruction set: baseline, avx2 or avx512.
.SH EXIT STATUS
0 on success, 1 on a failure, 2 on a wrong command line, and 130 if it was stopped.
.SH SEE ALSO
The manual in /usr/share/doc/twinray.
)",
                       version, synopses, roff(notes(Command::bench)), sections);
}

std::string bash_completion() {
    std::string words;
    std::string cases;
    for (const CommandInfo& info : commands().subspan(1)) {
        words += fmt::format(" {}", info.word);
        cases += completion_cases(info);
    }
    return fmt::format(R"sh(# shellcheck shell=bash
_twinray() {{
  local current=$2 previous=$3 words='chess room fractal' files=yes
  ((COMP_CWORD == 1)) && words+='{}'
  case ${{COMP_WORDS[1]}} in
{}{}  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$current"
    [[ $files == yes ]] && compgen -f -- "$current"
  )
}}
complete -o filenames -F _twinray twinray
)sh",
                       words, cases, completion_cases(commands().front()));
}

}  // namespace twinray::cli
