#pragma once

#include <array>
#include <map>
#include <span>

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
    /// A texture's resource, the colour that it is baked onto, and the coat's opacity in 255ths.
    using MaterialKey = std::tuple<const Group*, Pixel, int>;

    [[nodiscard]] Element resource(unsigned id) const;
    const std::vector<Layer>& layers(unsigned id);
    const Group& group(unsigned id);
    [[nodiscard]] std::vector<glm::vec4> composites(Element list) const;
    TextureUse texture(unsigned id);
    void add_colours(const Layer& layer, const std::array<glm::vec4, 3>& colours);
    void add_texture(const Layer& layer, const std::array<glm::vec4, 3>& uvs);
    std::uint32_t material(const Group* textured, Pixel background, float opacity);

    const std::map<unsigned, Element>& resources_;
    Archive& archive_;
    Draft& draft_;
    std::map<unsigned, Group> groups_;
    std::map<unsigned, std::vector<Layer>> layers_;
    std::map<unsigned, TextureUse> textures_;
    std::map<MaterialKey, std::uint32_t> materials_;
    std::vector<Coat> coats_;
};

}  // namespace twinray::importer::three_mf
