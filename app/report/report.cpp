#include "app/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace twinray {

void Report::compare_with_first() {
    for (const Results& after : sittings.subspan(1)) {
        if (!changes.emplace_back(compare(sittings.front(), after)).pairs.empty()) continue;
        throw std::runtime_error(
            fmt::format("no run of {} has the model, size, mode, engine and threads of one in {}",
                        after.file.string(), sittings.front().file.string()));
    }
}

std::string Report::name_of(std::size_t sitting) const {
    constexpr std::size_t letters = 26;
    if (sittings.size() == 1) return "";
    const std::string& label = sittings[sitting].label;
    const auto mark = [this](std::size_t index) {
        return sittings.size() > letters ? std::to_string(index + 1)
                                         : std::string(1, static_cast<char>('A' + index));
    };
    if (label.empty()) return mark(sitting);
    for (std::size_t other = 0; other < sittings.size(); ++other) {
        const std::string& taken = sittings[other].label;
        if (other != sitting && label == (taken.empty() ? mark(other) : taken))
            return fmt::format("{} ({})", label, mark(sitting));
    }
    return label;
}

}  // namespace twinray
