#pragma once

#include <map>

#include "core/import/formats/gltf/document.hpp"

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
    Materials(const Document& document, Draft& draft) : document_(document), draft_(draft) {}

    MaterialUse of(const Json& primitive);

private:
    Material convert(const Json& description);
    void read_metallic_roughness(const Json& pbr, Material& material);
    void read_specular_glossiness(const Json& pbr, Material& material);
    TextureUse texture(const Json& owner, const char* slot);
    int image(const Json& index);

    const Document& document_;
    Draft& draft_;
    std::map<const Json*, MaterialUse> known_;
    std::map<std::size_t, int> images_;
    /// Of the material being converted.
    std::optional<std::size_t> uv_set_;
};

}  // namespace twinray::importer::gltf
