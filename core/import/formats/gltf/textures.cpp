#include "core/import/formats/gltf/textures.hpp"

#include <algorithm>
#include <cmath>

namespace twinray::importer::gltf {
namespace {

Wrap wrap_of(const Json& sampler, const char* axis) {
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    const std::size_t mode = whole(sampler, axis, 0);
    return mode == clamp_to_edge     ? Wrap::clamp
           : mode == mirrored_repeat ? Wrap::mirror
                                     : Wrap::repeat;
}

void apply_transform(const Json& transform, TextureUse& use) {
    const glm::vec2 offset = value_or(transform, "offset", glm::vec2(0));
    const glm::vec2 scale = value_or(transform, "scale", glm::vec2(1));
    const float angle = value_or(transform, "rotation", 0.0F);
    use.to_u = {std::cos(angle) * scale.x, std::sin(angle) * scale.y, offset.x};
    use.to_v = {-std::sin(angle) * scale.x, std::cos(angle) * scale.y, offset.y};
}

/// The image of a texture. Extensions name those of other types than PNG and JPEG, such as WebP.
const Json& source_of(const Json& texture) {
    const Json& extensions = member(texture, "extensions");
    const bool is_plain = texture.contains("source") || extensions.empty();
    return member(is_plain ? texture : extensions.front(), "source");
}

}  // namespace

int Images::number_of(const Json& index) {
    const auto [known, is_new] = numbers_.try_emplace(whole(index));
    if (!is_new) return known->second;
    const Json& description = document_.entry("images", index);
    const auto uri = value_or<std::string>(description, "uri", "data:");
    if (!uri.starts_with("data:")) return known->second = draft_.images.add_file(uri);
    const auto name = value_or<std::string>(description, "name", "");
    return known->second = draft_.images.add_encoded(
               name.empty() ? fmt::format("number {}", whole(index)) : name,
               description.contains("bufferView")
                   ? std::string(document_.view(description.at("bufferView")))
                   : decode_data_uri(uri));
}

TextureUse Textures::read(const Json& owner, const char* slot) {
    const Json& reference = member(owner, slot);
    if (!reference.contains("index")) return {};
    const Json& description = document_.entry("textures", reference.at("index"));
    if (source_of(description).is_null()) return {};

    const Json& transform = extension(reference, "KHR_texture_transform");
    const std::size_t uv_set = whole(transform, "texCoord", whole(reference, "texCoord", 0));
    if (std::ranges::count(uv_sets_, uv_set) == 0) {
        if (uv_sets_.size() == 2) {
            draft_.not_drawn.insert(fmt::format("{} on a third UV set", slot));
            return {};
        }
        uv_sets_.push_back(uv_set);
    }

    TextureUse use{.image = images_.number_of(source_of(description)),
                   .second_uv = uv_set != uv_sets_.front()};
    if (description.contains("sampler")) {
        constexpr std::size_t nearest = 9728;
        const Json& sampler = document_.entry("samplers", description.at("sampler"));
        use.wrap_u = wrap_of(sampler, "wrapS");
        use.wrap_v = wrap_of(sampler, "wrapT");
        use.nearest = whole(sampler, "magFilter", 0) == nearest;
    }
    apply_transform(transform, use);
    return use;
}

}  // namespace twinray::importer::gltf
