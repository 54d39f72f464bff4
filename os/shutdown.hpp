#pragma once

#include <atomic>
#include <csignal>
#include <memory>
#include <stop_token>
#include <thread>

namespace twinray::os {

/// The exit status of a command that was stopped, as shells report Ctrl+C.
inline constexpr int stopped_status = 128 + SIGINT;

/// Turns Ctrl+C, a termination request or a closed terminal into a stop token, and ends the process
/// if it still exists a moment later: some steps take seconds and cannot watch a token. A second
/// Ctrl+C ends it at once. Make one, at the top of `main`.
class Shutdown {
public:
    /// `report_stop` is called if the deadline has to end a stopped command.
    explicit Shutdown(void (*report_stop)());
    Shutdown(const Shutdown&) = delete;
    Shutdown& operator=(const Shutdown&) = delete;
    ~Shutdown();

    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

    /// The deadline waits while the result exists, so that a command can save what would be lost.
    [[nodiscard]] std::shared_ptr<void> postpone() { return postponements_; }

    /// Starts the deadline of a command that has done its job, and only has threads to wait for.
    void finish(int status);

private:
    void watch(const sigset_t& signals, const std::stop_token& destroyed);

    void (*report_stop_)();
    std::stop_source source_;
    std::shared_ptr<void> postponements_ = std::make_shared<char>();
    std::atomic<int> status_ = stopped_status;
    std::jthread watcher_;
};

}  // namespace twinray::os
