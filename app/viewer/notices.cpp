#include "app/viewer/notices.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/output/terminal.hpp"

namespace twinray::viewer {
namespace {

constexpr std::size_t most_shown = 5;
constexpr std::size_t most_warnings_shown = 3;

void log(Severity severity, const std::string& text) {
    if (severity == Severity::warning) tell("warning: " + text);
    if (severity == Severity::error) tell(text);
}

}  // namespace

void Notices::post(Severity severity, std::string text) {
    text = printable(text);
    log(severity, text);
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
    shown_.push_back({severity, std::move(text)});
    if (shown_.size() > most_shown) shown_.erase(shown_.begin());
}

void Notices::post_warnings(const std::vector<std::string>& warnings) {
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        if (i < most_warnings_shown) {
            post(Severity::warning, warnings[i]);
        } else {
            log(Severity::warning, warnings[i]);
        }
    }
    if (warnings.size() > most_warnings_shown) {
        post(Severity::news,
             fmt::format("{} more, on standard error", warnings.size() - most_warnings_shown));
    }
}

void Notices::withdraw_problems() {
    std::erase_if(shown_, [](const Notice& notice) { return notice.severity != Severity::news; });
}

void Notices::expire(Time now) {
    for (Notice& notice : shown_) {
        if (!notice.expiry)
            notice.expiry = now + Seconds(notice.severity == Severity::news ? 5 : 12);
    }
    std::erase_if(shown_, [now](const Notice& notice) { return *notice.expiry <= now; });
}

}  // namespace twinray::viewer
