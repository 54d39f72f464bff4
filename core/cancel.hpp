#pragma once

#include <stdexcept>
#include <stop_token>

namespace twinray {

/// Thrown by long work whose stop token has been triggered.
struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("cancelled") {}
};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace twinray
