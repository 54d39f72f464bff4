#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace twinray::importer {

inline constexpr const char* out_of_memory = "there is not enough memory";

/// Refuses the file. The message gives the cause; `load_model` puts the file's name before it.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) {
    throw std::runtime_error(fmt::format(cause, std::forward<Args>(args)...));
}

}  // namespace twinray::importer
