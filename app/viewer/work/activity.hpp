#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace twinray::viewer {

/// Something that is going on, in words for the user.
struct Activity {
    std::string text;
    /// From 0 to 1, where it is known.
    std::optional<float> done = std::nullopt;
};

/// An activity that one thread reports and another reads.
class SharedActivity {
public:
    void set(Activity activity) {
        const std::scoped_lock lock(mutex_);
        activity_ = std::move(activity);
    }
    [[nodiscard]] Activity get() const {
        const std::scoped_lock lock(mutex_);
        return activity_;
    }

private:
    mutable std::mutex mutex_;
    Activity activity_;
};

}  // namespace twinray::viewer
