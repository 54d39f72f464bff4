#pragma once

#include <optional>

#include "core/import/materials/images.hpp"

namespace twinray::importer {

/// A material as formats older than glTF state it.
struct LegacyMaterial {
    /// These formats do not say. Blender writes linear colours, and other programs write sRGB.
    bool is_linear = false;
    bool has_vertex_colours = false;
    std::optional<glm::vec3> diffuse;
    std::optional<glm::vec3> specular;
    glm::vec3 emission{0};
    /// Phong's exponent.
    float shininess = 0;
    float opacity = 1;
    float ior = 0;
    float transmission = 0;
    bool solid = false;
    std::optional<float> metallic;
    std::optional<float> roughness;

    TextureUse diffuse_map;
    TextureUse emission_map;
    TextureUse opacity_map;
    TextureUse metallic_map;
    TextureUse roughness_map;
    /// Exporters put both normal maps and height maps here. Only the first kind is used.
    TextureUse bump_map;
};

/// The nearest metallic-roughness material. What exporters write for "not set", such as a grey
/// colour under a texture or an opacity of zero, is taken that way.
Material convert(const LegacyMaterial& legacy, ImageList& images);

/// Reads an image whose v axis points up, as in every format but glTF.
inline TextureUse bottom_up_texture(int image) {
    return {.image = image, .to_v = {0, -1, 1}};
}

/// The material of a surface that states none: white under vertex colours, and otherwise grey.
inline Material plain_material(bool has_vertex_colours) {
    return {.base_colour = glm::vec3(has_vertex_colours ? 1 : default_grey)};
}

}  // namespace twinray::importer
