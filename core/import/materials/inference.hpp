#pragma once

#include <vector>

#include "core/scene/graph.hpp"

namespace twinray::importer {

/// Settles what formats older than glTF leave open about a colour texture, by looking at the texels
/// that its faces show: whether its alpha is a cut-out, and whether vertex colours tint it.
class TextureInference {
public:
    /// Samples the faces of each textured material, before any texture is found to be missing.
    explicit TextureInference(const SceneGraph& graph);

    /// For the same graph, once it has its images.
    void apply(SceneGraph& graph) const;

    /// A point that stands for some area of the faces.
    struct Sample {
        glm::vec2 uv;
        glm::vec3 vertex_colour;
        double area;
    };

private:
    /// For each material.
    std::vector<std::vector<Sample>> samples_;
};

}  // namespace twinray::importer
