#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "app/support/clock.hpp"
#include "core/cancel.hpp"
#include "core/engine.hpp"

namespace twinray::viewer {

/// A question for an engine's inspector, which a viewport puts between two frames.
using Inquiry = std::function<void(Engine&, const std::stop_token&)>;

/// The answer to an inquiry, from the asking until it is taken.
template <class Answer>
class PendingAnswer {
public:
    using Question = std::function<Answer(Inspector&, const std::stop_token&)>;

    /// Forgets any earlier question. Give the result to a viewport.
    [[nodiscard]] Inquiry ask(FrameRequest request, Question question) {
        const auto task =
            std::make_shared<std::packaged_task<Answer(Engine&, const std::stop_token&)>>(
                [request = std::move(request), question = std::move(question)](
                    Engine& engine, const std::stop_token& stop) {
                    const std::unique_ptr<Inspector> inspector = engine.inspect(request, stop);
                    if (!inspector) throw std::runtime_error("this engine cannot be looked into");
                    return question(*inspector, stop);
                });
        answer_ = task->get_future();
        return [task](Engine& engine, const std::stop_token& stop) { (*task)(engine, stop); };
    }

    [[nodiscard]] bool pending() const { return answer_.valid(); }

    /// The answer, once. Throws what the engine threw. An inquiry that was dropped or cancelled
    /// gives nothing, and is no longer pending.
    std::optional<Answer> take() {
        if (!pending() || answer_.wait_for(Seconds(0)) != std::future_status::ready)
            return std::nullopt;
        try {
            return answer_.get();
        } catch (const Cancelled&) {
            return std::nullopt;
        } catch (const std::future_error&) {
            return std::nullopt;
        }
    }

private:
    std::future<Answer> answer_;
};

}  // namespace twinray::viewer
