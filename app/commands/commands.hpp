#pragma once

// Each command throws on failure: `UsageError`, `Cancelled`, or an error with a line for the user.

#include "app/cli/arguments.hpp"
#include "os/shutdown.hpp"

namespace twinray {

void view_command(const Arguments& arguments, os::Shutdown& shutdown);
void render_command(const Arguments& arguments, const std::stop_token& stop);
void bench_command(const Arguments& arguments, os::Shutdown& shutdown);
void report_command(const Arguments& arguments);
void info_command(const Arguments& arguments, const std::stop_token& stop);

}  // namespace twinray
