#pragma once

// The option table in each form that people read it.

#include <string>

#include "app/cli/options.hpp"

namespace twinray::cli {

/// Such as "twinray info MODEL".
std::string synopsis(const CommandInfo& command);

/// What `--help` prints. The viewer's lists the other commands too.
std::string help_text(Command command);

/// The table in docs/commands.md.
std::string markdown_table();

std::string man_page(std::string_view version);

std::string bash_completion();

}  // namespace twinray::cli
