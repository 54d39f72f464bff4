#pragma once

#include <condition_variable>
#include <cstdint>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "app/support/clock.hpp"
#include "app/viewer/rendering/inquiry.hpp"
#include "app/viewer/rendering/swap_chain.hpp"
#include "app/viewer/rendering/wakeup.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

struct RenderOrder {
    std::shared_ptr<Engine> engine;
    FrameRequest request;
    Destination destination;
    /// The frame is traced anew until this time has been spent on it.
    Seconds at_least{0};
    /// Whether each of those frames has to update the pose too.
    bool clip_is_playing = false;

    /// The same view in another mode, which is drawn first and costs nothing in the figures.
    struct Second {
        Mode mode;
        Destination destination;
    };
    std::optional<Second> second = std::nullopt;
};

/// What an order cost, counting only the time inside `Engine::draw`.
struct RenderCost {
    int frames = 0;
    double seconds = 0;
    std::uint64_t rays = 0;
};

/// A thread that traces one order at a time, so that the window never waits for a frame. It
/// numbers the moving frames that it draws.
class RenderThread {
public:
    /// Rings `wakeup` at the end of each order.
    explicit RenderThread(Wakeup& wakeup);
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    ~RenderThread() { cancel(); }

    /// Whether an order has been started and not yet collected.
    [[nodiscard]] bool busy() const { return result_.valid(); }

    void start(RenderOrder order);
    /// It is collected as an order of no frames.
    void start(std::shared_ptr<Engine> engine, Inquiry inquiry);
    void cancel() { stop_order_.request_stop(); }

    /// The order's cost, once, when it has finished; throws what the engine threw. An order that
    /// was cancelled gives nothing, however it ended.
    std::optional<RenderCost> collect();

private:
    void run(std::function<RenderCost(const std::stop_token&)> work);

    /// Only the thread uses it.
    int frame_number_ = 0;
    std::stop_source stop_order_;
    std::future<RenderCost> result_;
    std::mutex mutex_;
    std::condition_variable_any ordered_;
    std::packaged_task<RenderCost()> waiting_;
    std::jthread thread_;
};

}  // namespace twinray::viewer
