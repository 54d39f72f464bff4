#include "app/output/part_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "app/output/figures.hpp"
#include "app/output/terminal.hpp"

namespace twinray {

std::vector<std::string> part_tree(std::span<const Part> parts, std::size_t most) {
    std::vector<int> depths(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].parent >= 0) depths[i] = depths[parts[i].parent] + 1;
    }
    std::vector<int> kept(parts.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::ranges::stable_sort(kept, {}, [&](int part) { return depths[part]; });
    kept.resize(std::min(most, kept.size()));

    // In the order of their paths from the top, each part follows its parent.
    std::map<std::vector<int>, int> by_path;
    for (const int part : kept) {
        std::vector<int> path;
        for (int above = part; above >= 0; above = parts[above].parent) {
            path.insert(path.begin(), above);
        }
        by_path.emplace(std::move(path), part);
    }
    std::vector<std::string> lines;
    lines.reserve(by_path.size());
    for (const auto& [path, index] : by_path) {
        const Part& part = parts[index];
        lines.push_back(fmt::format("{}{}  ({} triangle{}{})", std::string(2 * depths[index], ' '),
                                    printable(part.name), grouped(part.triangles),
                                    part.triangles == 1 ? "" : "s",
                                    part.starts_hidden ? ", hidden" : ""));
    }
    return lines;
}

}  // namespace twinray
