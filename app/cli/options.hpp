#pragma once

// The tables from which the parser, the help, the man page and shell completion are all made.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/arguments.hpp"

namespace twinray::cli {

struct CommandInfo {
    Command command;
    /// The word that selects it; empty for the viewer.
    std::string_view word;
    std::string_view operands;
    std::string_view summary;
    std::size_t fewest_inputs;
    bool takes_many_inputs;
};

/// Indexed by a command's value.
std::span<const CommandInfo> commands();

struct Option {
    std::string_view name;
    /// What stands for its value in help, or the choices between bars; empty if it takes none.
    std::string_view value;
    /// One bit for each command that takes it.
    unsigned command_bits;
    std::string_view help;
    void (*apply)(Arguments& arguments, std::string_view value);
    std::string_view short_name = {};
    /// Whether each of its values is applied, and not only the last.
    bool repeatable = false;

    [[nodiscard]] bool belongs_to(Command command) const {
        return (command_bits >> static_cast<unsigned>(command) & 1) != 0;
    }
};

/// A name has several rows where its meaning depends on the command.
std::span<const Option> options();

/// Applies the options of `arguments.command` that are among the words, and takes the other words
/// as inputs. Throws `UsageError`.
void apply_words(std::vector<std::string> words, Arguments& arguments);

}  // namespace twinray::cli
