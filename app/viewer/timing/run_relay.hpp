#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

#include "app/timing/measure.hpp"
#include "app/viewer/rendering/swap_chain.hpp"
#include "app/viewer/rendering/wakeup.hpp"

namespace twinray::viewer {

/// Carries a timed run's frames from its thread to the event thread. The run waits while each is
/// presented, so that presenting never overlaps a trace that is being timed.
class RunRelay final : public RunDisplay {
public:
    RunRelay(Presenter& presenter, Wakeup& wakeup) : presenter_(presenter), wakeup_(wakeup) {}

    // For the run's thread.
    void begin(const EngineType& type, const Configuration& configuration) override;
    ImageView acquire() override { return destination_.target(); }
    void present(Engine& engine) override;

    // For the event thread.
    /// Does what the run is waiting for. If it returns true, present `panes` and call it again.
    bool serve();
    /// Makes the run's calls throw `Cancelled`, now and from now on.
    void close();
    [[nodiscard]] std::vector<Pane> panes() const;
    /// The run that is being shown, if one has begun.
    [[nodiscard]] const std::optional<Configuration>& configuration() const { return shown_; }

private:
    enum class Need { nothing, new_run, show_frame, next_frame };

    void ask(Need need);

    Presenter& presenter_;
    Wakeup& wakeup_;
    std::optional<SwapChain> chain_;
    std::optional<Configuration> shown_;

    std::mutex mutex_;
    std::condition_variable answered_;
    Need need_ = Need::nothing;
    bool closed_ = false;
    // These belong to the event thread while there is a need, and otherwise to the run's.
    const EngineType* type_ = nullptr;
    Configuration asked_;
    Destination destination_;
    std::exception_ptr failure_;
};

}  // namespace twinray::viewer
