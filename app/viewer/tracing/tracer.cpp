#include "app/viewer/tracing/tracer.hpp"

#include <utility>

#include "app/stopwatch.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

TraceCost trace(const TraceOrder& order, const std::stop_token& stop) {
    TraceCost cost;
    const Stopwatch watch;
    do {
        throw_if_stopped(stop);
        cost.rays += order.engine->draw(order.request, order.destination.target(), stop).rays;
        cost.seconds = watch.seconds();
        ++cost.frames;
    } while (cost.seconds < order.at_least.count());
    order.destination.complete(*order.engine);
    return cost;
}

}  // namespace

Tracer::Tracer(Wakeup& wakeup)
    : wakeup_(wakeup), thread_([this](const std::stop_token& closing) { serve(closing); }) {}

Tracer::~Tracer() {
    cancel();
}

void Tracer::start(TraceOrder order) {
    stop_order_ = {};
    std::packaged_task task(
        [order = std::move(order), stop = stop_order_.get_token()] { return trace(order, stop); });
    result_ = task.get_future();
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(task);
    }
    ordered_.notify_one();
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
    while (true) {
        std::unique_lock lock(mutex_);
        if (!ordered_.wait(lock, closing, [this] { return waiting_.valid(); })) return;
        std::packaged_task<TraceCost()> task = std::move(waiting_);
        lock.unlock();
        task();
        wakeup_.ring();
    }
}

}  // namespace twinray::viewer
