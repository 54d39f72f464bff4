#pragma once

#include <condition_variable>
#include <cstdint>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "app/viewer/clock.hpp"
#include "app/viewer/tracing/swap_chain.hpp"
#include "app/viewer/tracing/wakeup.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

struct TraceOrder {
    std::shared_ptr<Engine> engine;
    FrameRequest request;
    Destination destination;
    /// The frame is traced anew until this time has been spent on it.
    Seconds at_least{0};
};

/// What an order cost, counting only the time inside `Engine::draw`.
struct TraceCost {
    int frames = 0;
    double seconds = 0;
    std::uint64_t rays = 0;
};

/// A thread that traces one order at a time, so that the window never waits for a frame.
class Tracer {
public:
    /// Rings `wakeup` at the end of each order.
    explicit Tracer(Wakeup& wakeup);
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    /// Whether an order has been started and not yet collected.
    [[nodiscard]] bool busy() const { return result_.valid(); }

    void start(TraceOrder order);
    /// Traces on the calling thread. The tracer's own thread cancels the order if it turns out
    /// slow.
    void run_here(TraceOrder order);
    void cancel();
    /// The order's cost, once, when it has finished; throws what the engine threw. An order that
    /// was cancelled gives nothing, however it ended.
    std::optional<TraceCost> collect();

private:
    std::packaged_task<TraceCost()> prepare(TraceOrder order);
    void serve(const std::stop_token& closing);

    Wakeup& wakeup_;
    std::stop_source stop_order_;
    std::future<TraceCost> result_;
    std::mutex mutex_;
    std::condition_variable_any ordered_;
    std::packaged_task<TraceCost()> waiting_;
    /// Of the order that is running on the calling thread.
    std::optional<Clock::time_point> deadline_;
    /// Whether the thread will look at `deadline_` without being woken.
    bool watching_ = false;
    std::jthread thread_;
};

}  // namespace twinray::viewer
