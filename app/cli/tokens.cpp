// The one file that includes CLI11, which is slow to compile.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/cli/options.hpp"
#include "app/support/errors.hpp"

namespace twinray::cli {
namespace {

void declare(const Option& option, CLI::App& parser, Arguments& arguments) {
    const std::string names = option.short_name.empty()
                                  ? std::string(option.name)
                                  : fmt::format("{},{}", option.short_name, option.name);
    const auto apply = [&option, &arguments](const std::string& value) {
        try {
            option.apply(arguments, value);
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{}: {}", option.name, error.what()));
        }
    };
    if (option.value.empty()) {
        parser.add_flag_callback(names, [apply] { apply(""); });
        return;
    }
    CLI::Option* declared = parser.add_option_function<std::string>(names, apply);
    // A later value wins, so that a pasted view can be adjusted. Lists add up.
    if (option.value == "LIST") {
        declared->join(',');
    } else if (option.repeatable) {
        declared->trigger_on_parse();
    } else {
        declared->take_last();
    }
}

}  // namespace

void apply_words(std::vector<std::string> words, Arguments& arguments) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    const std::vector<std::string> operands(dashes + (dashes == words.end() ? 0 : 1), words.end());
    words.erase(dashes, words.end());

    CLI::App parser;
    parser.set_help_flag();
    // As a positional option, CLI11 would take a name such as [a,b] for a list.
    parser.allow_extras();
    for (const Option& option : options()) {
        if (option.belongs_to(arguments.command)) declare(option, parser, arguments);
    }
    std::reverse(words.begin(), words.end());
    try {
        parser.parse(words);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    arguments.inputs = parser.remaining();
    for (const std::string& word : arguments.inputs) {
        if (word.starts_with('-'))
            throw UsageError(word + " is not an option of this command; see --help");
    }
    arguments.inputs.insert(arguments.inputs.end(), operands.begin(), operands.end());
}

}  // namespace twinray::cli
