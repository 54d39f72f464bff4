#pragma once

#include <map>

#include "core/import/formats/gltf/textures.hpp"

namespace twinray::importer::gltf {

/// A material's number, and what it needs of a primitive's vertices.
struct MaterialUse {
    std::uint32_t number = 0;
    /// The texture coordinates of the material's first texture, and of any that has others.
    std::size_t uv_set = 0;
    std::optional<std::size_t> second_uv_set = std::nullopt;
    bool needs_tangents = false;
};

/// Adds a document's materials, and their images, to a draft as primitives come to need them.
class Materials {
public:
    /// Lists the document's variants in the draft. Any other `variant` means the usual materials.
    Materials(const Document& document, std::string_view variant, Draft& draft);

    MaterialUse of(const Json& primitive);

private:
    /// Null for a primitive with no material.
    [[nodiscard]] const Json& index_for(const Json& primitive) const;

    const Document& document_;
    Draft& draft_;
    Images images_;
    std::size_t variant_ = 0;
    std::map<const Json*, MaterialUse> known_;
};

}  // namespace twinray::importer::gltf
