#pragma once

#include <string>
#include <vector>

#include "app/cli/arguments.hpp"

namespace twinray::cli {

/// Applies the options of `arguments.command` that are among the words, and takes the other words
/// as inputs. Throws `UsageError`.
void apply_words(std::vector<std::string> words, Arguments& arguments);

}  // namespace twinray::cli
