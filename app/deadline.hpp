#pragma once

#include <functional>
#include <stop_token>
#include <thread>

namespace twinray {

/// Tells the user that the work was stopped, and returns the exit status for that.
int report_stop();

/// Ends the process if it still exists a moment after `stop`, and leaves no partial file. Some
/// steps take seconds and cannot watch a token: compressing a large picture, the top of a large
/// tree, or clearing gigabytes.
class Deadline {
public:
    /// `last_words` runs beside the late work. It saves what must not be lost, and returns the exit
    /// status. Once it has begun, the destructor never returns.
    explicit Deadline(const std::stop_token& stop, std::function<int()> last_words = report_stop);

private:
    std::jthread watcher_;
};

}  // namespace twinray
