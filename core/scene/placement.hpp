#pragma once

// The first step from a graph to a scene: every copy of every mesh, in the saved pose.

#include <deque>
#include <span>

#include "core/frame/framing.hpp"
#include "core/scene/bounds.hpp"
#include "core/scene/graph.hpp"

namespace twinray {

struct Placement {
    enum class Motion { none, rigid, deforming };

    /// Already morphed and skinned.
    const Mesh* mesh;
    glm::dmat4 to_world;
    std::uint32_t node;
    /// Its place within the node.
    glm::dmat4 copy;
    Motion motion;
    bool hidden;
};

class Placements {
public:
    /// Without `animated`, nothing has any motion. The graph must outlive this.
    Placements(const SceneGraph& graph, bool animated);

    /// In the order of the nodes.
    std::vector<Placement> all;
    /// Those of copies that their transforms reduce to nothing.
    std::size_t dropped_triangles = 0;

private:
    const Mesh& posed(const SceneGraph& graph, const NodeStates& states, std::uint32_t node);

    std::deque<Mesh> posed_;
};

/// How large a scene is, in its world with +Y up.
struct Extent {
    /// Around every triangle that starts visible.
    Bounds whole;
    /// What a first view should show, and how many triangles that leaves out.
    Bounds framed;
    std::size_t outliers = 0;
    /// Where single precision should be finest.
    Bounds detail;
};

Extent measure(std::span<const Placement> placements);

/// Of the part of the copies that lies in `framed`, with `to_model` mapping their world.
SweptProfile profile_of(std::span<const Placement> placements, const Bounds& framed,
                        const glm::dmat4& to_model);

/// The mesh under a map, with its triangles cut until none is much larger than its distance from
/// the origin, or than 1. Rounding errors then follow the place of a hit, and not the size of a
/// ground plane. Returns nothing if no triangle needs it.
std::optional<Mesh> subdivide_toward_origin(const Mesh& mesh, const glm::dmat4& map);

}  // namespace twinray
