#pragma once

#include <chrono>
#include <future>
#include <stop_token>
#include <thread>
#include <utility>

namespace twinray::viewer {

/// Work on a thread of its own. Destroying it cancels the work and waits for it to end.
template <class Result>
class Job {
public:
    /// `work` takes a stop token.
    template <std::invocable<std::stop_token> Work>
    explicit Job(Work work) {
        std::packaged_task<Result(std::stop_token)> task(std::move(work));
        result_ = task.get_future();
        thread_ = std::jthread(std::move(task));
    }

    [[nodiscard]] bool done() const {
        return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// Waits for the result, or throws what the work threw. Call it once.
    Result get() { return result_.get(); }
    void cancel() { thread_.request_stop(); }

private:
    std::future<Result> result_;
    std::jthread thread_;
};

}  // namespace twinray::viewer
