#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "core/import/draft.hpp"
#include "core/import/formats/3mf/xml.hpp"
#include "core/import/io/archive.hpp"

namespace twinray::importer::three_mf {

/// The first two materials of the draft.
inline constexpr std::uint32_t grey_material = 0;
inline constexpr std::uint32_t coloured_material = 1;

/// How a triangle is drawn once.
struct Coat {
    std::uint32_t material = grey_material;
    std::array<VertexAttributes, 3> corners = {};
};

/// One XML file's colours, textures and mixtures of them, for triangles' corners to choose from.
class Properties {
public:
    Properties(const std::map<unsigned, Element>& resources, Archive& archive, Draft& draft)
        : resources_(resources), archive_(archive), draft_(draft) {}

    /// At least one, bottom first, and valid until the next call. Layers that one material cannot
    /// hold become further, see-through coats in the same plane.
    std::span<const Coat> coats(unsigned group, glm::uvec3 choices);

private:
    /// Linear colours with alpha, or texture coordinates.
    struct Group {
        std::vector<glm::vec4> values;
        TextureUse texture = {};
        /// Whether, as an upper layer, the texture is clear past its ends in u and in v.
        glm::bvec2 ends{false};

        [[nodiscard]] glm::vec4 value(std::size_t i) const {
            return i < values.size() ? values[i] : glm::vec4(1);
        }
    };
    struct Layer {
        const Group* group;
        bool multiplies = false;
        /// The group's value for each choice, if that is not the choice itself.
        std::vector<unsigned> indices = {};
    };
    /// What a coat's material is made from.
    struct Finish {
        const Group* textured = nullptr;
        /// An opaque colour that the texture is baked onto, or 0.
        Pixel background = 0;
        /// Set for a coat that lets those below it show. In 255ths.
        std::optional<long> opacity = std::nullopt;

        bool operator<(const Finish& other) const {
            return std::tie(textured, background, opacity) <
                   std::tie(other.textured, other.background, other.opacity);
        }
    };

    [[nodiscard]] Element resource(unsigned id) const;
    const std::vector<Layer>& layers(unsigned id);
    const Group& group(unsigned id);
    [[nodiscard]] std::vector<glm::vec4> composites(Element list) const;
    TextureUse texture(Element description);
    /// The image with a clear rim where it ends, which clamping then spreads outward.
    int with_clear_rim(const Group& textured);
    void add_colours(const Layer& layer, const std::array<glm::vec4, 3>& colours);
    void add_texture(const Layer& layer, const std::array<glm::vec4, 3>& uvs);
    std::uint32_t material(const Finish& finish);

    const std::map<unsigned, Element>& resources_;
    Archive& archive_;
    Draft& draft_;
    std::map<unsigned, Group> groups_;
    std::map<unsigned, std::vector<Layer>> layers_;
    std::map<Element, TextureUse> textures_;
    std::map<Finish, std::uint32_t> materials_;
    std::vector<Coat> coats_;
};

}  // namespace twinray::importer::three_mf
