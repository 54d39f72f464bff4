#pragma once

#include <functional>
#include <stop_token>

#include "app/settings.hpp"
#include "app/timing/run_display.hpp"

namespace twinray {

/// Opens the window and returns when the user leaves it. Throws if there is no display or if the
/// first model cannot be opened, and `Cancelled` after Ctrl+C. It is the program's last act: it
/// ends the process rather than wait long for work that nobody needs.
void run_viewer(const ViewerSettings& settings);

/// Runs timed work on another thread, while this one keeps a window alive to show its frames. The
/// work's token is triggered by `stop`, by Esc and by closing the window. Passes on what it throws.
void run_in_window(Size first_size, bool with_cuda, const std::stop_token& stop,
                   const std::function<void(RunDisplay&, std::stop_token)>& work);

}  // namespace twinray
