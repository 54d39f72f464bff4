#pragma once

#include <map>
#include <vector>

#include "core/import/formats/gltf/document.hpp"

namespace twinray::importer::gltf {

/// Adds a document's images to a draft as materials come to need them.
class Images {
public:
    Images(const Document& document, Draft& draft) : document_(document), draft_(draft) {}

    /// The draft's number for the image that an index names.
    int number_of(const Json& index);

private:
    const Document& document_;
    Draft& draft_;
    std::map<std::size_t, int> numbers_;
};

/// Reads the textures of one material. The coordinates of the first become a vertex's `uv`, and
/// the next set that any asks for its `second_uv`.
class Textures {
public:
    Textures(const Document& document, Images& images, Draft& draft)
        : document_(document), images_(images), draft_(draft) {}

    /// The texture in a slot such as "normalTexture", if there is one.
    TextureUse read(const Json& owner, const char* slot);

    /// The file's numbers for at most two sets.
    [[nodiscard]] const std::vector<std::size_t>& uv_sets() const { return uv_sets_; }

private:
    const Document& document_;
    Images& images_;
    Draft& draft_;
    std::vector<std::size_t> uv_sets_;
};

}  // namespace twinray::importer::gltf
