#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string_view>

namespace twinray {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// How a material reads one image.
struct TextureUse {
    /// An index into the graph's images, or -1 for none.
    std::int32_t image = -1;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    /// Whether magnified texels are crisp squares.
    bool nearest = false;
    /// Whether it reads `VertexExtras::second_uv`.
    bool second_uv = false;
    /// Rows of the affine map from a vertex's (u, v, 1) to the image, whose top left is (0, 0).
    glm::vec3 to_u{1, 0, 0};
    glm::vec3 to_v{0, 1, 0};

    [[nodiscard]] constexpr bool present() const { return image >= 0; }
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// The base colour of a surface that has none of its own.
inline constexpr float default_grey = 0.6F;

/// glTF's metallic-roughness material, with linear factors. The classic look reads only the base
/// colour. A material that colours its surface by vertices or a texture alone has a white base.
struct Material {
    glm::vec3 base_colour{default_grey};
    float opacity = 1;
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 0.45F;
    float transmission = 0;
    float ior = 1.5F;
    /// Whether transmitted light bends, as in solid glass, or goes straight on, as in a pane.
    bool solid = false;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    /// Invisible from behind, except in the classic look.
    bool single_sided = false;
    float normal_scale = 1;
    /// Shown in its base colour, whatever the light and the exposure.
    bool unlit = false;

    /// These scale and tint a dielectric's reflection.
    float specular = 1;
    glm::vec3 specular_colour{1};
    float coat = 0;
    float coat_roughness = 0;
    float coat_normal_scale = 1;
    glm::vec3 sheen{0};
    float sheen_roughness = 0;
    float anisotropy = 0;
    /// From the tangent toward the bitangent, in radians.
    float anisotropy_rotation = 0;
    float iridescence = 0;
    float film_ior = 1.3F;
    /// In nanometres, where its texture is 0 and where that is 1 or absent.
    glm::vec2 film_thickness{100, 400};
    /// Within solid glass, light falls as exp(-absorption * distance). The distance is in the
    /// file's units in a graph, and in the scene's in a scene.
    glm::vec3 absorption{0};
    /// 20 over the Abbe number.
    float dispersion = 0;

    /// sRGB colour and linear alpha.
    TextureUse base_texture = {};
    /// sRGB colour.
    TextureUse emission_texture = {};
    /// Linear: roughness in green, metallic in blue.
    TextureUse metallic_roughness_texture = {};
    /// Linear, in tangent space: red toward the image's right, green toward its top.
    TextureUse normal_texture = {};
    TextureUse coat_normal_texture = {};
    /// Each of the rest multiplies its factor by the channel that glTF gives it.
    TextureUse transmission_texture = {};
    TextureUse specular_texture = {};
    TextureUse specular_colour_texture = {};
    TextureUse coat_texture = {};
    TextureUse coat_roughness_texture = {};
    TextureUse sheen_texture = {};
    TextureUse sheen_roughness_texture = {};
    TextureUse anisotropy_texture = {};
    TextureUse iridescence_texture = {};
    TextureUse film_thickness_texture = {};

    /// The file's, cut short and ending in a zero. Materials are copied as bytes, to devices too.
    std::array<char, 64> name = {};

    void set_name(std::string_view text) {
        name = {};
        text.copy(name.data(), name.size() - 1);
    }

    /// Whether it needs more of the BSDF than the metallic-roughness core and plain glass.
    [[nodiscard]] constexpr bool is_layered() const {
        const auto any_of = [](const glm::vec3& v) { return v.x + v.y + v.z > 0; };
        return coat > 0 || any_of(sheen) || anisotropy > 0 || iridescence > 0 ||
               any_of(absorption) || dispersion > 0 || specular != 1 || specular_colour.x != 1 ||
               specular_colour.y != 1 || specular_colour.z != 1 || specular_texture.present() ||
               specular_colour_texture.present() || transmission_texture.present();
    }

    /// Solid glass whose index is nearly 1 passes light as a pane does.
    [[nodiscard]] constexpr bool refracts() const {
        return solid && transmission > 0 && ior > 1.01F;
    }

    /// Where it is not cut away.
    [[nodiscard]] constexpr bool lets_light_through() const {
        const bool all_metal = metallic == 1 && !metallic_roughness_texture.present();
        return alpha_mode == AlphaMode::blend || (transmission > 0 && !all_metal);
    }
};

/// Colour texels hold the square root of linear light: as fine as sRGB, and decoded by one
/// multiply. Data texels, and every alpha, are linear. A cut-out's colours are averaged by their
/// alpha.
enum class TexelEncoding { colour, cut_out, data };

struct TextureSlot {
    using Member = TextureUse Material::*;

    Member use;
    TexelEncoding encoding;
};

/// Every texture of a material. Those of its layers follow the first four.
inline constexpr std::array texture_slots{
    TextureSlot{&Material::base_texture, TexelEncoding::colour},
    TextureSlot{&Material::emission_texture, TexelEncoding::colour},
    TextureSlot{&Material::metallic_roughness_texture, TexelEncoding::data},
    TextureSlot{&Material::normal_texture, TexelEncoding::data},
    TextureSlot{&Material::coat_normal_texture, TexelEncoding::data},
    TextureSlot{&Material::transmission_texture, TexelEncoding::data},
    TextureSlot{&Material::specular_texture, TexelEncoding::data},
    TextureSlot{&Material::specular_colour_texture, TexelEncoding::colour},
    TextureSlot{&Material::coat_texture, TexelEncoding::data},
    TextureSlot{&Material::coat_roughness_texture, TexelEncoding::data},
    TextureSlot{&Material::sheen_texture, TexelEncoding::colour},
    TextureSlot{&Material::sheen_roughness_texture, TexelEncoding::data},
    TextureSlot{&Material::anisotropy_texture, TexelEncoding::data},
    TextureSlot{&Material::iridescence_texture, TexelEncoding::data},
    TextureSlot{&Material::film_thickness_texture, TexelEncoding::data}};

constexpr std::size_t slot_of(TextureSlot::Member use) {
    std::size_t slot = 0;
    while (texture_slots.at(slot).use != use) ++slot;
    return slot;
}

}  // namespace twinray
