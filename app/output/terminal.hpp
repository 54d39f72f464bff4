#pragma once

#include <string>
#include <string_view>

#include "app/support/clock.hpp"

namespace twinray {

/// The text with `?` for each control character and `\xNN` for each byte that is not UTF-8, so that
/// a name stays on its line, cannot steer a terminal and leaves a page valid.
std::string printable(std::string_view text);

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);

/// Writes one line to standard error, after the program's name.
void tell(std::string_view message);

/// A line on standard error that is redrawn in place, if that is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar() { clear(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// `done` is from 0 to 1. It draws at most ten times a second, so it is cheap to call.
    void show(double done, std::string_view label);

    /// Makes way for other output.
    void clear();

private:
    bool on_terminal_;
    bool visible_ = false;
    double next_draw_seconds_ = 0;
    Stopwatch watch_;
};

}  // namespace twinray
