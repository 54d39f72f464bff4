#pragma once

#include <optional>
#include <string>

namespace twinray::viewer {

/// Something that is going on, in words for the user.
struct Activity {
    std::string text;
    /// From 0 to 1, where it is known.
    std::optional<float> done = std::nullopt;
};

}  // namespace twinray::viewer
