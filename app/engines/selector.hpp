#pragma once

#include <map>

#include "app/engines/table.hpp"

namespace twinray {

/// Which engine is in use, why others cannot be, and what takes over when one fails.
class EngineSelector {
public:
    /// With no engine asked for, it takes the last of the table that works. Throws, with the
    /// reason, if the one asked for cannot run. Asking for the CPU starts no driver.
    explicit EngineSelector(const EngineType* asked = nullptr, EngineTable types = engine_types());

    [[nodiscard]] EngineTable types() const { return types_; }
    [[nodiscard]] const EngineType& current() const;
    [[nodiscard]] std::vector<const EngineType*> working() const;

    /// Why an engine cannot run, or nothing.
    [[nodiscard]] std::string problem(const EngineType& type) const;

    /// Gives an engine another try, unless its failure was permanent. Throws if it cannot run.
    void select(const EngineType& type);

    /// Puts an engine out of use, and returns the line that tells the user so.
    std::string fail(const EngineType& type, const DeviceError& error);

    /// For a new model, which may fit where the last did not.
    void forget_passing_failures();

    /// Returns `work(engine type)`. If a device fails, it calls `on_failure(type, error, line)`,
    /// and `work` again with the engine that takes over.
    template <class Work, class OnFailure>
    auto with_fallback(const Work& work, const OnFailure& on_failure) {
        for (;;) {
            const EngineType& type = current();
            try {
                return work(type);
            } catch (const DeviceError& error) {
                if (&type == &types_.front()) throw;
                on_failure(type, error, fail(type, error));
            }
        }
    }

private:
    EngineTable types_;
    const EngineType* preferred_ = nullptr;
    std::map<const EngineType*, DeviceError> failures_;
};

}  // namespace twinray
