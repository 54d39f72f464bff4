#include "app/viewer/rendering/render_thread.hpp"

#include <cmath>
#include "app/timing/summary.hpp"
#include "core/cancel.hpp"

namespace twinray::viewer {
namespace {

/// Numbers start again from here, long before they could overflow.
constexpr int frame_numbers = 1 << 30;

void number(FrameRequest& request, int& frame_number) {
    frame_number = (frame_number + 1) % frame_numbers;
    request.frame_number = frame_number;
}

void render_second(const RenderOrder& order, const RenderOrder::Second& second, int& frame_number,
                   const std::stop_token& stop) {
    FrameRequest request = order.request;
    request.mode = second.mode;
    // A frame with no history of its own must not break the other's run of numbers.
    if (request.is_studio()) number(request, frame_number);
    order.engine->draw(request, second.destination.target(), stop);
    second.destination.complete(*order.engine);
}

RenderCost render(const RenderOrder& order, int& frame_number, const std::stop_token& stop) {
    if (order.second) render_second(order, *order.second, frame_number, stop);
    std::vector<double> frame_ms;
    std::uint64_t rays = 0;
    FrameRequest request = order.request;
    const Stopwatch whole;
    Stopwatch laps;
    do {
        throw_if_stopped(stop);
        if (request.samples.count == 0) number(request, frame_number);
        rays += order.engine->draw(request, order.destination.target(), stop).rays;
        frame_ms.push_back(laps.lap_ms());
        // The same picture, but a new moment to the engine.
        if (order.clip_is_playing)
            request.pose.seconds = std::nextafter(request.pose.seconds, HUGE_VAL);
    } while (whole.seconds() < order.at_least.count());
    order.destination.complete(*order.engine);
    // Repeats are the same work, so their median leaves out only the window's interruptions.
    const int frames = static_cast<int>(frame_ms.size());
    return {frames, frames * percentile(std::move(frame_ms), 0.5) / 1000, rays};
}

}  // namespace

RenderThread::RenderThread(Wakeup& wakeup)
    : thread_([this, &wakeup](const std::stop_token& closing) {
          std::unique_lock lock(mutex_);
          while (ordered_.wait(lock, closing, [this] { return waiting_.valid(); })) {
              std::packaged_task<RenderCost()> task = std::move(waiting_);
              lock.unlock();
              task();
              wakeup.ring();
              lock.lock();
          }
      }) {}

void RenderThread::start(RenderOrder order) {
    run([this, order = std::move(order)](const std::stop_token& stop) {
        return render(order, frame_number_, stop);
    });
}

void RenderThread::start(std::shared_ptr<Engine> engine, Inquiry inquiry) {
    run([engine = std::move(engine), inquiry = std::move(inquiry)](const std::stop_token& stop) {
        inquiry(*engine, stop);
        return RenderCost();
    });
}

void RenderThread::run(std::function<RenderCost(const std::stop_token&)> work) {
    stop_order_ = {};
    std::packaged_task task(
        [work = std::move(work), stop = stop_order_.get_token()] { return work(stop); });
    result_ = task.get_future();
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(task);
    }
    ordered_.notify_one();
}

std::optional<RenderCost> RenderThread::collect() {
    if (!busy() || result_.wait_for(Seconds(0)) != std::future_status::ready) return std::nullopt;
    std::future<RenderCost> finished = std::move(result_);
    if (stop_order_.stop_requested()) return std::nullopt;
    return finished.get();
}

}  // namespace twinray::viewer
