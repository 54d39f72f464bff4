#include "app/engines/job_engines.hpp"

namespace twinray {

JobEngines::JobEngines(const EngineType* asked, const JobSize& expected,
                       const std::stop_token& stop, EngineTable types)
    : types_(types), on_stop_(stop, [this] { loading_.request_stop(); }) {
    if (asked == nullptr && !expected.repays_a_device()) return;
    const auto start = [this, asked] {
        try {
            return EngineSelector(
                asked != nullptr ? asked : &EngineSelector(nullptr, types_).current(), types_);
        } catch (const DeviceError&) {
            refused_ = true;
            loading_.request_stop();
            throw;
        }
    };
    const bool has_driver = asked == nullptr || !asked->on_host();
    started_ = std::async(has_driver ? std::launch::async : std::launch::deferred, start);
}

EngineSelector JobEngines::choose(const JobSize& job) {
    // A driver that has been started is paid for.
    if (started_.valid()) return started_.get();
    return EngineSelector(job.repays_a_device() ? nullptr : &types_.front(), types_);
}

}  // namespace twinray
