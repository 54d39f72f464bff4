#pragma once

#include <map>

#include "core/import/formats/assimp/scene.hpp"
#include "core/import/materials/legacy.hpp"

namespace twinray::importer {

/// Converts an Assimp scene's materials, and lists the images that they use.
class AssimpMaterials {
public:
    AssimpMaterials(const AssimpScene& scene, ImageList& images) : scene_(scene), images_(images) {}

    Material convert(const aiMaterial& material, bool has_vertex_colours);

    /// Which set of texture coordinates the material's colour texture reads.
    static unsigned uv_set(const aiMaterial& material);

private:
    TextureUse texture(const aiMaterial& material, std::initializer_list<int> slots);
    int embedded_image(const aiTexture& texture, const std::string& name);

    const AssimpScene& scene_;
    ImageList& images_;
    std::map<const aiTexture*, int> embedded_;
};

}  // namespace twinray::importer
