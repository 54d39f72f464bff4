#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Finding a clip or a camera as an option names it.

namespace twinray {

inline std::string numbered(std::size_t index) {
    return fmt::format("#{}", index);
}

/// The first item of that name, or the one at index N for `#N`; -1 if there is none.
template <class Item>
int find_named(const std::vector<Item>& items, std::string_view name) {
    const auto named = std::ranges::find(items, name, &Item::name);
    if (named != items.end()) return static_cast<int>(named - items.begin());
    for (int i = 0; i < std::ssize(items); ++i) {
        if (name == numbered(i)) return i;
    }
    return -1;
}

/// The same, but it throws an error that lists the names.
template <class Item>
int require_named(const std::vector<Item>& items, std::string_view name, std::string_view kind) {
    constexpr std::size_t most_listed = 20;
    if (items.empty()) throw std::runtime_error(fmt::format("the model has no {}s", kind));
    if (const int index = find_named(items, name); index >= 0) return index;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(items.size(), most_listed); ++i) {
        names.push_back(fmt::format("'{}'", items[i].name));
    }
    if (items.size() > most_listed)
        names.push_back(fmt::format("and {} more", items.size() - most_listed));
    throw std::runtime_error(
        fmt::format("no {} is named '{}'; the model has {}", kind, name, fmt::join(names, ", ")));
}

}  // namespace twinray
