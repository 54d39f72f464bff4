#include "app/interrupt.hpp"

#include <pthread.h>

#include <chrono>
#include <csignal>

#include "app/output/files.hpp"

namespace twinray {
namespace {

/// `timeout` signals a process and then its group, which is one request and not two.
constexpr std::chrono::milliseconds repeat_delay(500);

/// Blocks the signals in this thread and all that it starts, so that only the watcher gets them.
sigset_t block_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM}) sigaddset(&signals, number);
    struct sigaction hangup {};
    sigaction(SIGHUP, nullptr, &hangup);
    const bool under_nohup = hangup.sa_handler == SIG_IGN;
    if (!under_nohup) sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

}  // namespace

Interrupt::Interrupt()
    : watcher_([this, signals = block_stop_signals()](const std::stop_token& finished) {
          int number = 0;
          sigwait(&signals, &number);
          const auto first = std::chrono::steady_clock::now();
          source_.request_stop();
          while (!finished.stop_requested()) {
              if (number == SIGINT && std::chrono::steady_clock::now() - first > repeat_delay) {
                  exit_without_pending_files(stopped_status);
              }
              sigwait(&signals, &number);
          }
      }) {
    // A closed pipe or a file size limit is then a failed write, which is reported like any other.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

Interrupt::~Interrupt() {
    watcher_.request_stop();
    pthread_kill(watcher_.native_handle(), SIGINT);
}

}  // namespace twinray
