#include "core/import/formats/groups.hpp"

#include <map>

namespace twinray::importer {
namespace {

/// Follows a file's statements, and adds a node for each name that they bring.
class GroupTree {
public:
    GroupTree(const InputFile& input, std::vector<Node>& nodes) : input_(input), nodes_(nodes) {
        nodes_.push_back({.mesh = 0});
    }

    /// The node of the triangles that follow the statement.
    std::uint32_t enter(GroupStart::Kind kind, std::string_view name) {
        const bool is_group = kind == GroupStart::Kind::group;
        if (is_group && object_ != root && (name.empty() || name == nodes_[object_].name)) {
            return object_;
        }
        const int parent = is_group ? object_ : root;
        int& node = known_[{parent, name}];
        if (node == root || kind == GroupStart::Kind::solid) {
            input_.budget.check_instances(nodes_.size());
            node = static_cast<int>(nodes_.size());
            nodes_.push_back(
                {name.empty() ? input_.path.stem().string() : std::string(name), parent});
        }
        if (!is_group) object_ = node;
        return node;
    }

private:
    static constexpr int root = 0;

    const InputFile& input_;
    std::vector<Node>& nodes_;
    std::map<std::pair<int, std::string_view>, int> known_;
    int object_ = root;
};

}  // namespace

void add_grouped(std::vector<GroupedGeometry>&& stretches, const InputFile& input, Draft& draft) {
    GroupTree tree(input, draft.hierarchy.nodes);
    std::vector<TriangleRun> runs{{0, tree.enter(GroupStart::Kind::group, "")}};
    std::vector<Geometry> parts;
    std::size_t triangles = 0;
    for (auto& [geometry, starts] : stretches) {
        for (const auto& [kind, name, first_triangle] : starts) {
            const TriangleRun run{static_cast<std::uint32_t>(triangles + first_triangle),
                                  tree.enter(kind, name)};
            if (runs.back().first == run.first) runs.pop_back();
            if (runs.empty() || runs.back().node != run.node) runs.push_back(run);
        }
        triangles += geometry.triangles.size();
        parts.push_back(std::move(geometry));
    }
    draft.geometries.emplace_back(join(std::move(parts))).runs = std::move(runs);
}

}  // namespace twinray::importer
