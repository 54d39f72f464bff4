#pragma once

#include <condition_variable>
#include <mutex>

#include "app/support/clock.hpp"

namespace twinray::viewer {

/// Lets other threads end the event thread's sleep. An SDL event would do it too, but by way of the
/// display server, which takes as long as a GPU's frame.
class Wakeup {
public:
    void ring() {
        {
            const std::scoped_lock lock(mutex_);
            rung_ = true;
        }
        bell_.notify_one();
    }

    /// Sleeps until a ring, or for as long as input can go unread without anyone noticing. Returns
    /// at once if there has been a ring since the last call.
    void wait() {
        std::unique_lock lock(mutex_);
        bell_.wait_for(lock, std::chrono::milliseconds(5), [this] { return rung_; });
        rung_ = false;
    }

private:
    std::mutex mutex_;
    std::condition_variable bell_;
    bool rung_ = false;
};

}  // namespace twinray::viewer
