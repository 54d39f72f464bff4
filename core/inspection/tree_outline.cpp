#include "core/inspection/tree_outline.hpp"

#include <algorithm>
#include <map>

namespace twinray {
namespace {

/// The boxes that are listed are chosen among the children of this many nodes of the level above.
constexpr std::size_t most_opened = 8 * TreeLevel::most_listed;

using LevelCounts = std::vector<std::uint64_t>;

/// Counts a tree's boxes, and walks a shared subtree only once.
class BoxCounter {
public:
    explicit BoxCounter(const ReadNode& read) : read_(read) {}

    void count(const TreeChild& node, std::size_t level, LevelCounts& counts) {
        ++nodes_;
        read_(node, [&](const TreeChild& child) {
            add(1, level, counts);
            if (child.tree == nullptr) return;
            if (!child.transform) return count(child, level + 1, counts);
            const auto [below, is_new] = instanced_.try_emplace({child.tree, child.node});
            if (is_new) count(child, 0, below->second);
            for (std::size_t i = 0; i < below->second.size(); ++i)
                add(below->second[i], level + 1 + i, counts);
        });
    }

    [[nodiscard]] std::size_t nodes() const { return nodes_; }

private:
    static void add(std::uint64_t boxes, std::size_t level, LevelCounts& counts) {
        if (level >= counts.size()) counts.resize(level + 1);
        counts[level] += boxes;
    }

    const ReadNode& read_;
    std::map<std::pair<const void*, std::uint32_t>, LevelCounts> instanced_;
    std::size_t nodes_ = 0;
};

/// A child, and the coordinates that its own box is in.
struct PlacedChild {
    TreeChild child;
    std::uint32_t transform = 0;
    const glm::mat3* axes = nullptr;
};

/// At most `most` of them, spread evenly.
std::vector<PlacedChild> thinned(const std::vector<PlacedChild>& all, std::size_t most) {
    std::vector<PlacedChild> some(std::min(all.size(), most));
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = all[i * all.size() / some.size()];
    return some;
}

std::vector<PlacedChild> children_of(std::vector<PlacedChild> parents, const ReadNode& read) {
    std::erase_if(parents, [](const PlacedChild& parent) { return parent.child.tree == nullptr; });
    std::vector<PlacedChild> children;
    for (const PlacedChild& parent : thinned(parents, most_opened)) {
        const TreeChild& node = parent.child;
        read(node, [&](const TreeChild& child) {
            children.push_back({child, node.transform.value_or(parent.transform),
                                node.axes != nullptr ? node.axes : parent.axes});
        });
    }
    return children;
}

}  // namespace

TreeOutline outline_of(const Scene& scene, const Pose& pose, const TreeChild& root,
                       const ReadNode& read) {
    if (root.tree == nullptr) return {};
    BoxCounter counter(read);
    LevelCounts counts;
    counter.count(root, 0, counts);
    TreeOutline outline;
    outline.nodes = counter.nodes();
    std::vector<PlacedChild> level{{root}};
    for (const std::uint64_t count : counts) {
        level = children_of(std::move(level), read);
        TreeLevel& listed = outline.levels.emplace_back(TreeLevel{count, {}});
        for (const auto& [child, transform, axes] : thinned(level, TreeLevel::most_listed)) {
            const TreeSpace space(scene, pose.transforms[transform],
                                  axes != nullptr ? *axes : glm::mat3(1));
            listed.boxes.push_back({space.place(child.box), child.tree == nullptr});
        }
    }
    return outline;
}

}  // namespace twinray
