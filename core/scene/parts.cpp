#include "core/scene/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <map>

namespace twinray {
namespace {

PartSet parts_named(const Scene& scene, const std::string& pattern) {
    PartSet named(scene.parts.size());
    for (std::size_t i = 0; i < named.size(); ++i) named[i] = matches(pattern, scene.parts[i].name);
    if (std::find(named.begin(), named.end(), true) != named.end())
        return with_descendants(scene, named);
    std::size_t first = 0;
    std::size_t last = 0;
    const int numbers = std::sscanf(pattern.c_str(), "#%zu-%zu", &first, &last);
    if (numbers == 1) last = first;
    if (numbers < 1 || first > last || last >= named.size()) {
        throw std::runtime_error(
            fmt::format("no part is named '{}'; `twinray info` lists the parts", pattern));
    }
    for (std::size_t i = first; i <= last; ++i) named[i] = true;
    return named;
}

/// A name where that means exactly a whole branch, and numbers elsewhere.
std::vector<std::string> patterns_of(const Scene& scene, const PartSet& chosen) {
    const std::vector<Part>& parts = scene.parts;
    std::map<std::string_view, int> uses;
    PartSet whole = chosen;
    for (std::size_t i = parts.size(); i-- > 0;) {
        ++uses[parts[i].name];
        if (!whole[i] && parts[i].parent >= 0) whole[parts[i].parent] = false;
    }
    constexpr std::size_t most_names = 8;
    std::vector<std::string> patterns;
    PartSet named(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        named[i] = parts[i].parent >= 0 && named[parts[i].parent];
        const bool unique =
            uses[parts[i].name] == 1 && parts[i].name.find('*') == std::string::npos;
        if (named[i] || !whole[i] || !unique || patterns.size() >= most_names) continue;
        patterns.push_back(parts[i].name);
        named[i] = true;
    }
    for (std::size_t first = 0; first < parts.size(); ++first) {
        if (!chosen[first] || named[first]) continue;
        std::size_t last = first;
        while (last + 1 < parts.size() && chosen[last + 1]) ++last;
        patterns.push_back(last == first ? fmt::format("#{}", first)
                                         : fmt::format("#{}-{}", first, last));
        first = last;
    }
    return patterns;
}

}  // namespace

PartSet hidden_at_first(const Scene& scene) {
    PartSet hidden;
    for (const Part& part : scene.parts) hidden.push_back(part.starts_hidden);
    return hidden;
}

PartSet with_descendants(const Scene& scene, PartSet parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (scene.parts[i].parent >= 0 && parts[scene.parts[i].parent]) parts[i] = true;
    }
    return parts;
}

bool matches(std::string_view pattern, std::string_view name) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return name == pattern;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    name.remove_prefix(star);
    for (pattern.remove_prefix(star + 1); (star = pattern.find('*')) != std::string_view::npos;
         pattern.remove_prefix(star + 1)) {
        const std::size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + star);
    }
    return name.ends_with(pattern);
}

PartSet hidden_by(const Scene& scene, std::span<const std::string> hide,
                  std::span<const std::string> only) {
    PartSet hidden = only.empty() ? hidden_at_first(scene) : PartSet(scene.parts.size(), true);
    for (const bool hides : {false, true}) {
        for (const std::string& pattern : hides ? hide : only) {
            const PartSet named = parts_named(scene, pattern);
            for (std::size_t i = 0; i < hidden.size(); ++i) {
                if (named[i]) hidden[i] = hides;
            }
        }
    }
    return hidden;
}

PartPatterns patterns_for(const Scene& scene, const PartSet& hidden) {
    PartSet shown = hidden;
    shown.flip();
    PartSet newly_hidden = hidden;
    bool reveals = false;
    for (std::size_t i = 0; i < hidden.size(); ++i) {
        reveals |= shown[i] && scene.parts[i].starts_hidden;
        newly_hidden[i] = hidden[i] && !scene.parts[i].starts_hidden;
    }
    PartPatterns by_hiding{patterns_of(scene, newly_hidden), {}};
    PartPatterns by_showing{{}, patterns_of(scene, shown)};
    const bool shorter = !by_showing.only.empty() && by_showing.only.size() < by_hiding.hide.size();
    return reveals || shorter ? by_showing : by_hiding;
}

}  // namespace twinray
