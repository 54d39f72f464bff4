#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <system_error>

namespace twinray {

/// A wrong command line, which ends the program with status 2.
struct UsageError : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

inline void refuse_if(bool wrong, const char* message) {
    if (wrong) throw UsageError(message);
}

/// What to tell the user about an exception.
inline std::string message_of(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of memory";
    const std::string text = error.what();
    const bool from_new_thread = text.ends_with(std::generic_category().message(EAGAIN));
    return from_new_thread ? "a thread cannot start: the process is at its limit of memory or "
                             "threads; try fewer --threads"
                           : text;
}

}  // namespace twinray
