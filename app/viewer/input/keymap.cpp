#include "app/viewer/input/keymap.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <vector>

namespace twinray::viewer {
namespace {

constexpr std::string_view chord_prefix = "Ctrl+";

bool goes_by_place(Group group) {
    return group == Group::flying || group == Group::modes;
}

const Binding* binding_named(std::string_view name, bool by_place) {
    for (const Control& control : controls()) {
        if (name.empty() || goes_by_place(control.group) != by_place) continue;
        for (const Binding& binding : control.bindings) {
            if (binding.key == name || binding.alias == name) return &binding;
        }
    }
    return nullptr;
}

/// Letters of other scripts share their keys with the US ones, which are printed there too.
std::string label_of(const LayoutEvent::Key& key) {
    constexpr unsigned char beyond_latin_1 = 0xC4;
    const bool is_latin =
        !key.symbol.empty() && static_cast<unsigned char>(key.symbol[0]) < beyond_latin_1;
    return is_latin ? key.symbol : key.position;
}

}  // namespace

Keymap::Keymap(const LayoutEvent& layout) {
    std::set<const Binding*> reached;
    std::vector<LayoutEvent::Key> free;
    for (const LayoutEvent::Key& key : layout.keys) {
        if (const Binding* placed = binding_named(key.position, true)) {
            if (!std::isdigit(placed->key[0])) labels_[placed->key] = label_of(key);
        } else if (const Binding* named = binding_named(key.symbol, false);
                   named && reached.insert(named).second) {
            labels_[named->key] = key.symbol;
        } else {
            free.push_back(key);
        }
    }

    const auto stand_in = [&](const Binding& binding, auto key) {
        stand_ins_[key->position] = &binding;
        labels_[binding.key] = label_of(*key);
        reached.insert(&binding);
        free.erase(key);
    };
    // First those whose US place is free.
    for (const bool anywhere : {false, true}) {
        for (const Control& control : controls()) {
            for (const Binding& binding : control.bindings) {
                if (goes_by_place(control.group) || binding.key.size() > 1 ||
                    reached.contains(&binding))
                    continue;
                const auto key = std::ranges::find_if(free, [&](const LayoutEvent::Key& spare) {
                    return anywhere || binding_named(spare.position, false) == &binding;
                });
                if (key != free.end()) stand_in(binding, key);
            }
        }
    }
}

const Binding* Keymap::find(const KeyEvent& event) const {
    const Binding* plain = find_plain(event);
    // Ctrl is also the key for flying slowly.
    if (!event.control || plain == nullptr ||
        (plain->motion && plain == binding_named(plain->key, true)))
        return plain;
    return binding_named(std::string(chord_prefix).append(plain->key), false);
}

const Binding* Keymap::find_plain(const KeyEvent& event) const {
    const Binding* placed = binding_named(event.position, true);
    const bool is_modified_sign = event.typed.size() == 1 &&
                                  std::ispunct(static_cast<unsigned char>(event.typed[0])) != 0 &&
                                  event.typed != event.symbol;
    const Binding* typed = is_modified_sign ? binding_named(event.typed, false) : nullptr;
    if (event.alt_graph) return typed;
    if (typed != nullptr && !(placed != nullptr && placed->motion)) return typed;
    if (placed != nullptr) return placed;
    if (const auto found = stand_ins_.find(event.position); found != stand_ins_.end())
        return found->second;
    const Binding* named = binding_named(event.symbol, false);
    return named != nullptr ? named : binding_named(event.position, false);
}

std::string Keymap::label(std::string_view key) const {
    const std::size_t start = key.starts_with(chord_prefix) ? chord_prefix.size() : 0;
    const auto found = labels_.find(key.substr(start));
    return found == labels_.end() ? std::string(key)
                                  : std::string(key.substr(0, start)) + found->second;
}

}  // namespace twinray::viewer
