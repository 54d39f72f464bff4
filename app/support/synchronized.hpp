#pragma once

#include <mutex>
#include <utility>

namespace twinray {

/// A value that one thread sets and another reads.
template <class Value>
class Synchronized {
public:
    void set(Value value) {
        const std::scoped_lock lock(mutex_);
        value_ = std::move(value);
    }
    template <class Change>
    void change(const Change& in_place) {
        const std::scoped_lock lock(mutex_);
        in_place(value_);
    }
    [[nodiscard]] Value get() const {
        const std::scoped_lock lock(mutex_);
        return value_;
    }

private:
    mutable std::mutex mutex_;
    Value value_;
};

}  // namespace twinray
