#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace twinray {

/// The exit status of a command that was stopped, as shells report Ctrl+C.
inline constexpr int stopped_status = 128 + SIGINT;

/// Turns Ctrl+C, a termination request or a closed terminal into a stop token, so that work can end
/// in good order. A second Ctrl+C ends the process at once. Make one, at the top of `main`.
class Interrupt {
public:
    Interrupt();
    ~Interrupt();
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;

    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread watcher_;
};

}  // namespace twinray
