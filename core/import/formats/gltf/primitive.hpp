#pragma once

#include "core/import/formats/gltf/accessor.hpp"
#include "core/import/formats/gltf/materials.hpp"

namespace twinray::importer::gltf {

/// What a primitive says that it holds, known without decoding it.
struct Contents {
    std::size_t triangles = 0;
    std::size_t lines = 0;
    /// No more than its triangles can use.
    std::size_t vertices = 0;
};

Contents contents_of(const Document& document, const Json& primitive);

/// The triangles of a primitive that has some. `joints` is the size of its skin, or 0 for none.
Geometry read_primitive(const Document& document, const Accessors& accessors, const Json& primitive,
                        const MaterialUse& material, std::size_t joints);

}  // namespace twinray::importer::gltf
