#pragma once

#include <vector>

#include "core/import/formats/gltf/document.hpp"

namespace twinray::importer::gltf {

/// What a primitive says that it holds, known without decoding it.
struct Contents {
    std::size_t triangles = 0;
    std::size_t lines = 0;
    std::size_t vertices = 0;
};

Contents contents_of(const Document& document, const Json& primitive);

/// What a node and a material decide about a primitive.
struct Deformation {
    std::uint32_t material = 0;
    std::size_t uv_set = 0;
    std::vector<double> morph_weights;
    /// From the mesh's space to the world, for each joint of a skinned mesh.
    std::vector<glm::dmat4> joints;
};

/// The triangles of a primitive that has some, morphed and skinned.
Geometry read_primitive(const Document& document, const Json& primitive,
                        const Deformation& deformation);

}  // namespace twinray::importer::gltf
