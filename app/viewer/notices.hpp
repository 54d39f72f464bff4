#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/support/clock.hpp"

namespace twinray::viewer {

enum class Severity { news, warning, error };

struct Notice {
    Severity severity = Severity::news;
    std::string text;
    /// Set when the notice is first shown.
    std::optional<Time> expiry = std::nullopt;
};

/// The messages on the screen. Warnings and errors also go to standard error.
class Notices {
public:
    void post(Severity severity, std::string text);
    /// Prints every warning, and shows as many as are worth the room.
    void post_warnings(const std::vector<std::string>& warnings);
    /// Takes warnings and errors off the screen, when what they were about has gone.
    void withdraw_problems();
    void expire(Time now);

    /// Oldest first.
    [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

private:
    std::vector<Notice> shown_;
};

/// Something that is going on, in words for the user.
struct Activity {
    std::string text;
    /// From 0 to 1, where it is known.
    std::optional<float> done = std::nullopt;
};

}  // namespace twinray::viewer
