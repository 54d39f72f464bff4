#include "app/timing/checkpoint_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/support/json_file.hpp"
#include "os/files.hpp"

namespace twinray {
namespace {

/// The members that grow. A run's picture is saved before the run.
constexpr std::array lists{"pictures", "failures", "runs"};

constexpr std::size_t least_room = 16 << 10;

/// The text between an array's or an object's brackets.
std::string items_of(const Json& list) {
    const std::string text = json_text(list);
    return text.substr(1, text.find_last_of("]}") - 1);
}

}  // namespace

void CheckpointFile::update(const Results& results) {
    const std::optional<ResultCounts> saved = std::exchange(saved_, std::nullopt);
    if (!saved || !add(results.since(*saved))) rewrite(results);
    saved_ = results.counts();
}

bool CheckpointFile::add(const Results& news) {
    const Json document = Json::parse(encode_results(news));
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (document[lists[i]].empty()) continue;
        Room& room = rooms_[i];
        const std::string text = (room.follows_item ? "," : "") + items_of(document[lists[i]]);
        if (text.size() > room.end - room.offset) return false;
        os::overwrite(file_, room.offset, text);
        room = {room.offset + text.size(), room.end, true};
    }
    return true;
}

void CheckpointFile::rewrite(const Results& results) {
    const Json document = Json::parse(encode_results(results));
    Json head = document;
    head["interrupted"] = true;
    for (const char* name : lists) head.erase(name);
    std::string text = "{" + items_of(head);
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const Json& list = document[lists[i]];
        const std::string items = items_of(list);
        text += fmt::format(",\"{}\": {}{}", lists[i], list.is_array() ? '[' : '{', items);
        rooms_[i] = {text.size(), text.size() + items.size() + least_room, !list.empty()};
        text.resize(rooms_[i].end, ' ');
        text += list.is_array() ? "]\n" : "}\n";
    }
    os::write_file(file_, text + "}\n");
}

}  // namespace twinray
