#pragma once

#include <map>

#include "core/import/formats/gltf/document.hpp"

namespace twinray::importer::gltf {

/// Adds a document's materials, and their images, to a draft as primitives come to need them.
class Materials {
public:
    struct Use {
        std::uint32_t number = 0;
        /// A vertex has one pair of texture coordinates: those of the material's first texture.
        std::size_t uv_set = 0;
    };

    Materials(const Document& document, Draft& draft) : document_(document), draft_(draft) {}

    Use of(const Json& primitive);

private:
    Material convert(const Json& description);
    void read_metallic_roughness(const Json& pbr, Material& material);
    void read_specular_glossiness(const Json& pbr, Material& material);
    TextureUse texture(const Json& owner, const char* slot);
    int image(const Json& index);

    const Document& document_;
    Draft& draft_;
    std::map<const Json*, Use> known_;
    std::map<std::size_t, int> images_;
    /// Of the material being converted.
    std::optional<std::size_t> uv_set_;
};

}  // namespace twinray::importer::gltf
