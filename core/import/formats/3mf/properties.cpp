#include "core/import/formats/3mf/properties.hpp"

#include <charconv>

#include "core/import/io/text_encoding.hpp"
#include "core/import/materials/colour.hpp"
#include "core/import/materials/legacy.hpp"
#include "core/import/materials/recipes.hpp"

namespace twinray::importer::three_mf {
namespace {

/// From "#RRGGBB" or "#RRGGBBAA".
glm::vec4 colour_of(std::string_view text) {
    if (text.size() < 7) return {glm::vec3(default_grey), 1};
    unsigned alpha = 255;
    if (text.size() == 9) std::from_chars(&text[7], text.data() + text.size(), alpha, 16);
    return {from_hex(text.substr(1)), static_cast<float>(alpha) / 255};
}

Wrap wrap_of(std::string_view style) {
    return style == "mirror"                     ? Wrap::mirror
           : style == "clamp" || style == "none" ? Wrap::clamp
                                                 : Wrap::repeat;
}

std::vector<unsigned> list_of(Element node, const char* name) {
    std::vector<unsigned> list;
    for (TextScanner words(node.attribute(name).value()); words.find_word();) {
        list.push_back(words.count());
    }
    return list;
}

std::vector<glm::vec4> values_of(Element list) {
    std::vector<glm::vec4> values;
    for (const Element value : list) {
        const std::string_view kind = local_name(value);
        if (kind == "tex2coord") values.emplace_back(number(value, "u"), number(value, "v"), 0, 0);
        if (kind == "color") values.push_back(colour_of(value.attribute("color").value()));
        if (kind == "base") values.push_back(colour_of(value.attribute("displaycolor").value()));
    }
    return values;
}

}  // namespace

std::span<const Coat> Properties::coats(unsigned group, glm::uvec3 choices) {
    coats_.assign(1, {});
    for (const Layer& layer : layers(group)) {
        std::array<glm::vec4, 3> values{};
        for (int k = 0; k < 3; ++k) {
            const unsigned choice = choices[k];
            values[k] =
                layer.group->value(choice < layer.indices.size() ? layer.indices[choice] : choice);
        }
        if (layer.group->texture.present()) {
            add_texture(layer, values);
        } else if (!layer.group->values.empty()) {
            add_colours(layer, values);
        }
    }
    return coats_;
}

void Properties::add_colours(const Layer& layer, const std::array<glm::vec4, 3>& colours) {
    const std::uint32_t below = coats_.back().material;
    if (below == grey_material) {
        coats_.back().material = coloured_material;
    } else if (below != coloured_material && !layer.multiplies) {
        const float opacity = (colours[0].w + colours[1].w + colours[2].w) / 3;
        coats_.push_back({material({.opacity = std::lround(255 * opacity)})});
    }
    for (int k = 0; k < 3; ++k) {
        glm::vec3& colour = coats_.back().corners[k].colour;
        // A new coat starts white.
        colour = below == coloured_material && !layer.multiplies
                     ? glm::mix(colour, glm::vec3(colours[k]), colours[k].w)
                     : colour * glm::vec3(colours[k]);
    }
}

void Properties::add_texture(const Layer& layer, const std::array<glm::vec4, 3>& uvs) {
    // Each background costs a copy of the image.
    constexpr std::size_t most_copies = 16;
    Coat& below = coats_.back();
    const glm::vec3 colour = below.corners[0].colour;
    const Finish baked{layer.group, srgb_pixel({colour, 1})};
    const bool can_bake = below.corners[1].colour == colour && below.corners[2].colour == colour &&
                          (materials_.size() < most_copies || materials_.contains(baked));
    if (below.material == grey_material ||
        (below.material == coloured_material && layer.multiplies)) {
        below.material = material({layer.group});
    } else if (below.material == coloured_material && can_bake) {
        below = {material(baked)};
    } else if (!layer.multiplies) {
        coats_.push_back({material({.textured = layer.group, .opacity = 255})});
    } else {
        draft_.not_drawn.insert("a texture that multiplies another");
        return;
    }
    for (int k = 0; k < 3; ++k) coats_.back().corners[k].uv = uvs[k];
}

std::uint32_t Properties::material(const Finish& finish) {
    const auto [known, is_new] = materials_.try_emplace(finish, draft_.materials.size());
    if (!is_new) return known->second;
    const auto& [textured, background, opacity] = finish;
    Material& material = draft_.materials.emplace_back(plain_material(true));
    if (textured != nullptr) {
        material.base_texture = textured->texture;
        std::int32_t& image = material.base_texture.image;
        if (background != 0 || opacity) image = with_clear_rim(*textured);
        ImageList& images = draft_.images;
        if (background != 0)
            image = images.add_derived(image, images.add_solid(background), recipes::over);
    }
    if (opacity) {
        material.opacity = static_cast<float>(*opacity) / 255;
        material.alpha_mode = AlphaMode::blend;
    }
    return known->second;
}

int Properties::with_clear_rim(const Group& textured) {
    constexpr int length = 256;
    int image = textured.texture.image;
    for (const int axis : {0, 1}) {
        if (!textured.ends[axis]) continue;
        Image rim(axis == 0 ? Size{length, 1} : Size{1, length}, white_pixel);
        rim.pixels.front() = rim.pixels.back() = white_pixel >> 8;
        image = draft_.images.add_derived(image, draft_.images.add_decoded(std::move(rim)),
                                          recipes::product);
    }
    return image;
}

Element Properties::resource(unsigned id) const {
    return resources_.contains(id) ? resources_.at(id) : Element();
}

const std::vector<Properties::Layer>& Properties::layers(unsigned id) {
    const auto [entry, is_new] = layers_.try_emplace(id);
    std::vector<Layer>& layers = entry->second;
    if (!is_new) return layers;
    const Element list = resource(id);
    if (!list.attribute("pids")) return layers = {{&group(id)}};

    constexpr std::size_t most_layers = 32;
    const std::vector<unsigned> ids = list_of(list, "pids");
    if (ids.size() > most_layers) fail("it has more than the limit of {} layers", most_layers);
    TextScanner methods(list.attribute("blendmethods").value());
    for (const unsigned layer : ids) {
        layers.push_back({&group(layer), !layers.empty() && methods.word() == "multiply"});
    }
    for (const Element choice : list) {
        std::vector<unsigned> indices = list_of(choice, "pindices");
        indices.resize(layers.size());  // Those left out are 0.
        for (std::size_t i = 0; i < layers.size(); ++i) layers[i].indices.push_back(indices[i]);
    }
    return layers;
}

const Properties::Group& Properties::group(unsigned id) {
    const auto [entry, is_new] = groups_.try_emplace(id);
    Group& group = entry->second;
    if (!is_new) return group;
    const Element list = resource(id);
    group.values = list.attribute("matid") ? composites(list) : values_of(list);
    if (!list.attribute("texid")) return group;
    const Element description = resource(list.attribute("texid").as_uint());
    const auto ends = [&](const char* style) {
        return description.attribute(style).value() == std::string_view("none");
    };
    group.texture = texture(description);
    group.ends = {ends("tilestyleu"), ends("tilestylev")};
    return group;
}

std::vector<glm::vec4> Properties::composites(Element list) const {
    const Group bases{values_of(resource(list.attribute("matid").as_uint()))};
    const std::vector<unsigned> ingredients = list_of(list, "matindices");
    std::vector<glm::vec4> colours;
    for (const Element composite : list) {
        std::vector<double> shares = read_numbers(composite.attribute("values").value());
        // Shares that are all zero count as equal.
        if (std::ranges::count(shares, 0) == std::ssize(shares))
            shares.assign(ingredients.size(), 1);
        glm::dvec4 sum(0);
        for (std::size_t i = 0; i < std::min(shares.size(), ingredients.size()); ++i) {
            sum += glm::dvec4(glm::dvec3(bases.value(ingredients[i])), 1) * shares[i];
        }
        colours.emplace_back(sum / sum.w);
    }
    return colours;
}

TextureUse Properties::texture(Element description) {
    const auto [known, is_new] = textures_.try_emplace(description);
    TextureUse& use = known->second;
    if (!is_new) return use;

    const std::string path = description.attribute("path").value();
    use = bottom_up_texture(draft_.images.add_encoded(path, archive_.read(path).value_or("")));
    use.wrap_u = wrap_of(description.attribute("tilestyleu").value());
    use.wrap_v = wrap_of(description.attribute("tilestylev").value());
    use.nearest = description.attribute("filter").value() == std::string_view("nearest");
    return use;
}

}  // namespace twinray::importer::three_mf
