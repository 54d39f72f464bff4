#pragma once

#include <map>
#include <utility>
#include <vector>

namespace twinray::importer {

/// Whether some item contains itself, given pairs of a parent and a child. By Kahn's algorithm,
/// which does not recurse.
template <class Item>
bool has_cycle(const std::multimap<Item, Item>& children) {
    std::map<Item, std::size_t> parents_left;
    for (const auto& [parent, child] : children) {
        parents_left.try_emplace(parent);
        ++parents_left[child];
    }
    std::vector<Item> freed;
    for (const auto& [item, parents] : parents_left) {
        if (parents == 0) freed.push_back(item);
    }
    for (std::size_t i = 0; i < freed.size(); ++i) {
        for (auto [link, end] = children.equal_range(freed[i]); link != end; ++link) {
            if (--parents_left[link->second] == 0) freed.push_back(link->second);
        }
    }
    return freed.size() < parents_left.size();
}

}  // namespace twinray::importer
