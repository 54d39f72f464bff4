#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace twinray {

/// A wrong command line, which ends the program with status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void refuse_if(bool wrong, const char* message) {
    if (wrong) throw UsageError(message);
}

/// What to tell the user about an exception.
inline std::string message_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

}  // namespace twinray
