#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engines/table.hpp"
#include "core/frame/image.hpp"

struct _XDisplay;

namespace twinray::viewer {

/// A running program, which is killed if it outlives this.
class Process {
public:
    /// Its standard output and standard error go to `log`, if one is named.
    explicit Process(const std::vector<std::string>& command, const std::string& log = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    /// Waits for the end. Gives -1 for a program that a signal killed or that will not end.
    int exit_status();
    /// The processor time that it has used.
    [[nodiscard]] double cpu_seconds() const;

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

std::vector<const EngineType*> each_engine_type();

std::string text_of(const std::string& file);

/// An X display for real windows, named in `DISPLAY`: a new Xvfb, or the one that is already there
/// if `TWINRAY_TEST_USE_DISPLAY` is set. It keeps its logs in the current folder.
class Desktop {
public:
    Desktop();

    /// Runs xdotool and returns what it printed.
    static std::string xdotool(std::vector<std::string> arguments);
    /// What the X server shows in a window; empty if it is gone or is being resized.
    [[nodiscard]] Image screenshot(const std::string& window) const;
    /// Saves a screenshot in the folder that `TWINRAY_TEST_SCREENSHOTS` names, if it is set.
    void keep_screenshot(const std::string& window, const std::string& name) const;

    /// Ends the X server. Returns false if the display is not this test's own.
    bool go_away();

private:
    std::optional<Process> server_;
    std::unique_ptr<_XDisplay, int (*)(_XDisplay*)> connection_;
};

}  // namespace twinray::viewer
