#include "os/shutdown.hpp"

#include <pthread.h>

#include <chrono>

namespace twinray::os {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// The rest of half a second is for the system to take a large model's memory back.
constexpr auto grace = 100ms;
/// `timeout` signals a process and then its group, which is one request and not two.
constexpr auto repeat_delay = 500ms;
/// Wakes the watcher without stopping the command.
constexpr int wake_signal = SIGUSR1;

/// Blocks the signals in this thread and all that it starts, so that only the watcher gets them.
sigset_t block_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, wake_signal}) sigaddset(&signals, number);
    struct sigaction hangup {};
    sigaction(SIGHUP, nullptr, &hangup);
    const bool under_nohup = hangup.sa_handler == SIG_IGN;
    if (!under_nohup) sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

}  // namespace

Shutdown::Shutdown(void (*report_stop)())
    : report_stop_(report_stop),
      watcher_([this, signals = block_signals()](const std::stop_token& destroyed) {
          watch(signals, destroyed);
      }) {
    // A closed pipe or a file size limit is then a failed write, which is reported like any other.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

Shutdown::~Shutdown() {
    watcher_.request_stop();
    pthread_kill(watcher_.native_handle(), wake_signal);
}

void Shutdown::finish(int status) {
    status_ = status;
    pthread_kill(watcher_.native_handle(), wake_signal);
}

void Shutdown::watch(const sigset_t& signals, const std::stop_token& destroyed) {
    int number = 0;
    sigwait(&signals, &number);
    if (status_ == stopped_status) source_.request_stop();
    const auto first = Clock::now();
    for (auto deadline = first + grace; !destroyed.stop_requested();) {
        const auto now = Clock::now();
        if (postponements_.use_count() > 1) deadline = now + grace;
        if (now > deadline || (number == SIGINT && now - first > repeat_delay)) {
            if (status_ == stopped_status) report_stop_();
            std::_Exit(status_);
        }
        constexpr timespec tick{0, 10'000'000};
        number = sigtimedwait(&signals, nullptr, &tick);
    }
}

}  // namespace twinray::os
