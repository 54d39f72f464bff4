#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/engine.hpp"
#include "core/scene/pose.hpp"

namespace twinray::viewer {

/// A part with all that lies below it, measured in the pose that it was selected in.
struct Selection {
    Selection(const Scene& scene, std::uint32_t selected, PoseRequest shown);

    /// A pose with nothing else in it.
    [[nodiscard]] PoseRequest alone_in(PoseRequest pose) const;

    std::uint32_t part;
    std::shared_ptr<const PartSet> parts;
    /// Those that its faces have, as indices.
    std::vector<std::uint32_t> materials;
    /// In model space, and not exploded.
    Bounds bounds;
    /// Where it was clicked, if it was.
    std::optional<PickHit> hit;
};

}  // namespace twinray::viewer
