#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <stop_token>

#include "app/engines/job_size.hpp"
#include "app/engines/selector.hpp"
#include "core/cancel.hpp"

namespace twinray {

/// Chooses the engine for a job of known size, and starts its driver while the model loads.
class JobEngines {
public:
    /// Null asks for whichever finishes first. `expected` is the job, as far as it is known.
    JobEngines(const EngineType* asked, const JobSize& expected, const std::stop_token& stop,
               EngineTable types = engine_types());

    /// Returns `open(stop token)`. If the engine that was asked for turns out not to run, it stops
    /// that and throws the reason.
    template <class Open>
    auto load(const Open& open) {
        try {
            return open(loading_.get_token());
        } catch (const Cancelled&) {
            if (refused_) started_.get();
            throw;
        }
    }

    /// Waits for the driver, if the job is to use it. Throws, with the reason, if the engine that
    /// was asked for cannot run. Call it once.
    EngineSelector choose(const JobSize& job);

private:
    EngineTable types_;
    std::stop_source loading_;
    std::stop_callback<std::function<void()>> on_stop_;
    std::atomic<bool> refused_ = false;
    std::future<EngineSelector> started_;
};

}  // namespace twinray
