#pragma once

// Each command throws on failure: `UsageError`, `Cancelled`, or an error with a line for the user.

#include <stop_token>

#include "app/cli/arguments.hpp"

namespace twinray {

void view_command(const Arguments& arguments, const std::stop_token& stop);
void render_command(const Arguments& arguments, const std::stop_token& stop);
void bench_command(const Arguments& arguments, const std::stop_token& stop);
void report_command(const Arguments& arguments, const std::stop_token& stop);
void info_command(const Arguments& arguments, const std::stop_token& stop);

}  // namespace twinray
