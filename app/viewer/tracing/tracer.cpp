#include "app/viewer/tracing/tracer.hpp"

#include <utility>
#include <vector>

#include "app/stopwatch.hpp"
#include "app/timing/summary.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

/// How long an order may hold up the thread that gave it.
constexpr std::chrono::milliseconds patience(30);

TraceCost trace(const TraceOrder& order, const std::stop_token& stop) {
    std::vector<double> frame_ms;
    std::uint64_t rays = 0;
    const Stopwatch whole;
    Stopwatch laps;
    do {
        throw_if_stopped(stop);
        rays += order.engine->draw(order.request, order.destination.target(), stop).rays;
        frame_ms.push_back(laps.lap_ms());
    } while (whole.seconds() < order.at_least.count());
    order.destination.complete(*order.engine);
    // Repeats are the same work, so their median leaves out only the window's interruptions.
    const int frames = static_cast<int>(frame_ms.size());
    return {frames, frames * percentile(std::move(frame_ms), 0.5) / 1000, rays};
}

}  // namespace

Tracer::Tracer(Wakeup& wakeup)
    : wakeup_(wakeup), thread_([this](const std::stop_token& closing) { serve(closing); }) {}

Tracer::~Tracer() {
    cancel();
}

std::packaged_task<TraceCost()> Tracer::prepare(TraceOrder order) {
    stop_order_ = {};
    std::packaged_task task(
        [order = std::move(order), stop = stop_order_.get_token()] { return trace(order, stop); });
    result_ = task.get_future();
    return task;
}

void Tracer::start(TraceOrder order) {
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = prepare(std::move(order));
    }
    ordered_.notify_one();
}

void Tracer::run_here(TraceOrder order) {
    std::unique_lock lock(mutex_);
    std::packaged_task<TraceCost()> task = prepare(std::move(order));
    deadline_ = Clock::now() + patience;
    if (!std::exchange(watching_, true)) ordered_.notify_one();
    lock.unlock();
    task();
    lock.lock();
    deadline_.reset();
}

void Tracer::cancel() {
    stop_order_.request_stop();
}

std::optional<TraceCost> Tracer::collect() {
    if (!busy() || result_.wait_for(Seconds(0)) != std::future_status::ready) return std::nullopt;
    std::future<TraceCost> finished = std::move(result_);
    if (stop_order_.stop_requested()) return std::nullopt;
    return finished.get();
}

void Tracer::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (ordered_.wait(lock, closing, [this] { return waiting_.valid() || watching_; })) {
        if (waiting_.valid()) {
            std::packaged_task<TraceCost()> task = std::move(waiting_);
            lock.unlock();
            task();
            wakeup_.ring();
            lock.lock();
        } else {
            ordered_.wait_until(lock, closing, deadline_.value_or(Clock::now() + patience),
                                [this] { return waiting_.valid(); });
            const bool late = deadline_ && Clock::now() >= *deadline_;
            if (late) cancel();
            watching_ = deadline_ && !late;
        }
    }
}

}  // namespace twinray::viewer
