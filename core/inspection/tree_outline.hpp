#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/inspection/oriented_box.hpp"

namespace twinray {

struct TreeLevel {
    static constexpr std::size_t most_listed = 2000;

    struct Box {
        OrientedBox box;
        /// Whether it holds triangles, and not more boxes.
        bool is_leaf = false;
    };

    /// In every copy of an instance.
    std::uint64_t box_count = 0;
    /// All of them, or `most_listed` from all over the tree.
    std::vector<Box> boxes;
};

/// The tree that an engine traces, with each instance's below the top-level one.
struct TreeOutline {
    /// From the root's children down. Their number is the tree's depth.
    std::vector<TreeLevel> levels;
    /// Those that are stored, however many instances share them.
    std::size_t nodes = 0;
    /// The most children that a node has.
    int width = 0;
    /// Of the nodes, and of the triangles in the leaves.
    std::size_t bytes = 0;
};

/// A node's child, in terms that do not depend on an engine's layout.
struct TreeChild {
    PaddedBox box = {};
    /// The engine's name for the array of nodes that it is in; null for a leaf of triangles.
    const void* tree = nullptr;
    std::uint32_t node = 0;
    /// If the boxes below it have axes of their own.
    const glm::mat3* axes = nullptr;
    /// If it is an instance, an index into the pose's transforms.
    std::optional<std::uint32_t> transform = std::nullopt;
};

/// Calls `visit` for each child of a node.
using ReadNode =
    std::function<void(const TreeChild& node, const std::function<void(const TreeChild&)>& visit)>;

/// Fills in the levels and the nodes. The root's box is not used.
TreeOutline outline_of(const Scene& scene, const Pose& pose, const TreeChild& root,
                       const ReadNode& read);

}  // namespace twinray
