#pragma once

#include <algorithm>
#include <functional>
#include <future>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "core/cancel.hpp"

namespace twinray {

/// Work on a thread of its own. Destroying it cancels the work and waits for it to end.
template <class Result>
class BackgroundTask {
public:
    /// `work` takes a stop token. `on_end` is called on the same thread, once `done` is true.
    template <std::invocable<std::stop_token> Work>
    explicit BackgroundTask(
        Work work, std::function<void()> on_end = [] {}) {
        std::packaged_task<Result(std::stop_token)> task(std::move(work));
        result_ = task.get_future();
        thread_ = std::jthread(
            [task = std::move(task), on_end = std::move(on_end)](std::stop_token stop) mutable {
                task(std::move(stop));
                on_end();
            });
    }

    [[nodiscard]] bool done() const {
        return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }

    /// Throws `Cancelled` soon after the stop, and leaves the work running.
    void wait(const std::stop_token& stop) const {
        while (result_.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready)
            throw_if_stopped(stop);
    }

    /// Waits for the result, or throws what the work threw. Call it once.
    Result get() { return result_.get(); }
    void cancel() { thread_.request_stop(); }

private:
    std::future<Result> result_;
    std::jthread thread_;
};

/// Background work of which only the latest is wanted. Earlier work is cancelled, not waited for.
template <class Result>
class LatestTask {
public:
    template <class... Arguments>
    void start(Arguments... arguments) {
        abandon();
        latest_.emplace(std::move(arguments)...);
    }

    /// Returns whether there was work to abandon.
    bool abandon() {
        if (!latest_) return false;
        latest_->cancel();
        abandoned_.push_back(*std::exchange(latest_, std::nullopt));
        return true;
    }

    /// The result, once, when it is ready. Throws what the work threw.
    std::optional<Result> take() {
        std::erase_if(abandoned_, [](const auto& task) { return task.done(); });
        if (!latest_ || !latest_->done()) return std::nullopt;
        return std::exchange(latest_, std::nullopt)->get();
    }

    [[nodiscard]] bool pending() const { return latest_.has_value(); }

    /// Whether any of the work, wanted or not, is still using the machine.
    [[nodiscard]] bool busy() const {
        return (latest_ && !latest_->done()) ||
               !std::ranges::all_of(abandoned_, &BackgroundTask<Result>::done);
    }

private:
    std::optional<BackgroundTask<Result>> latest_;
    std::vector<BackgroundTask<Result>> abandoned_;
};

}  // namespace twinray
