#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/inspection/tree_outline.hpp"
#include "gpu/bvh_layout.hpp"

namespace twinray::gpu {

/// A copy of the nodes that the device traces, to be walked on the host.
struct HostTrees {
    struct Forest {
        std::vector<Node> nodes;
        std::vector<Frame> frames;
    };

    /// By the address of their nodes on the device.
    std::map<const Node*, Forest> forests;
    Forest tlas;
    Link tlas_root = no_link;
    std::vector<Instance> instances;

    [[nodiscard]] TreeChild root() const { return child_at(tlas, tlas_root); }

    /// A `ReadNode`.
    void read_node(const TreeChild& parent,
                   const std::function<void(const TreeChild&)>& visit) const {
        const auto& forest = *static_cast<const Forest*>(parent.tree);
        const Node& node = forest.nodes[parent.node];
        for (const int side : {0, 1}) {
            if (node.links[side] == no_link) continue;
            TreeChild child = child_at(forest, node.links[side]);
            child.box = node.boxes[side];
            visit(child);
        }
    }

private:
    [[nodiscard]] TreeChild child_at(const Forest& forest, Link link) const {
        if (link >= 0) return {.tree = &forest, .node = static_cast<std::uint32_t>(link)};
        if (FrameChange::is(link)) {
            const Frame& frame = forest.frames[FrameChange::of(link).frame];
            TreeChild child = child_at(forest, frame.root);
            if (child.axes == nullptr) child.axes = &frame.rotation;
            return child;
        }
        if (&forest != &tlas || link == no_link) return {};
        const Instance& instance = instances[Leaf::of(link).first];
        TreeChild child = child_at(forests.at(instance.blas.nodes), instance.blas.root);
        child.transform = instance.transform;
        return child;
    }
};

}  // namespace twinray::gpu
