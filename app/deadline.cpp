#include "app/deadline.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "app/interrupt.hpp"
#include "app/output/files.hpp"
#include "app/output/terminal.hpp"

namespace twinray {
namespace {

/// The rest of half a second is for the system to take a large model's memory back.
constexpr std::chrono::milliseconds grace(100);

/// Returns whether the grace ran out before `met`.
bool missed(const std::stop_token& stop, const std::stop_token& met) {
    std::stop_source either;
    const auto wake = [&either] { either.request_stop(); };
    const std::stop_callback on_stop(stop, wake);
    const std::stop_callback on_met(met, wake);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    alarm.wait(lock, either.get_token(), [] { return false; });
    return !alarm.wait_for(lock, met, grace, [&met] { return met.stop_requested(); });
}

}  // namespace

int report_stop() {
    tell("stopped");
    return stopped_status;
}

Deadline::Deadline(const std::stop_token& stop, std::function<int()> last_words)
    : watcher_([stop, last_words = std::move(last_words)](const std::stop_token& met) {
          if (missed(stop, met)) exit_without_pending_files(last_words());
      }) {}

}  // namespace twinray
