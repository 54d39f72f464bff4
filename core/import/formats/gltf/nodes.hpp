#pragma once

#include <map>
#include <vector>

#include "core/import/formats/gltf/document.hpp"

namespace twinray::importer::gltf {

struct PlacedNode {
    const Json* node;
    glm::dmat4 to_world;
    std::size_t depth = 0;
};

/// The nodes of a document's main scene, or of all its trees if it names no scene.
class Nodes {
public:
    explicit Nodes(const Document& document);

    [[nodiscard]] const std::vector<PlacedNode>& all() const { return placed_; }

    /// The transforms of the copies of a node's mesh: one, unless it uses EXT_mesh_gpu_instancing.
    [[nodiscard]] std::vector<glm::dmat4> copies(const PlacedNode& placed) const;

    /// The joint matrices of a node's skin, if it has one, in the deformation that the file was
    /// saved in.
    [[nodiscard]] std::vector<glm::dmat4> joints(const Json& node) const;

private:
    const Document& document_;
    std::vector<PlacedNode> placed_;
    std::map<const Json*, std::size_t> place_of_;
};

}  // namespace twinray::importer::gltf
