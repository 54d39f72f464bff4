#include "app/viewer/lists/search_list.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

namespace twinray::viewer {
namespace {

std::string without_last_character(std::string text) {
    const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (!text.empty() && continues(text.back())) text.pop_back();
    if (!text.empty()) text.pop_back();
    return text;
}

}  // namespace

std::string folded(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

void SearchList::set_query(std::string query) {
    query_ = std::move(query);
    current_.reset();
    search();
}

bool SearchList::handle(Viewer& viewer, const KeyEvent& event) {
    static const std::map<std::string, std::ptrdiff_t> steps{
        {"Up", -1}, {"Down", 1}, {"PageUp", -10}, {"PageDown", 10}};
    const std::string& key = event.position;
    if (!has_focus || event.control) return false;
    if (!event.typed.empty() || key == "Backspace") {
        set_query(event.typed.empty() ? without_last_character(query_) : query_ + event.typed);
    } else if (const auto step = steps.find(key); step != steps.end()) {
        const auto last = static_cast<std::ptrdiff_t>(size()) - 1;
        const std::ptrdiff_t next =
            current_ ? static_cast<std::ptrdiff_t>(*current_) + step->second : 0;
        if (last >= 0) act(viewer, Action::point, std::clamp<std::ptrdiff_t>(next, 0, last));
    } else if (key == "Left" || key == "Right") {
        if (current_ && row(*current_).is_open == (key == "Left"))
            act(viewer, Action::toggle_open, *current_);
    } else if (key == "Return") {
        if (size() > 0) act(viewer, Action::activate, current_.value_or(0));
    } else {
        // A key that has typed nothing yet, such as an accent, is no command either.
        return key.size() == 1;
    }
    return true;
}

}  // namespace twinray::viewer
