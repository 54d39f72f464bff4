#pragma once

#include "core/frame/image.hpp"

/// Images made from others, for `ImageList::add_derived`.
namespace twinray::importer::recipes {

/// The colour, with the mask's alpha or, if that has none, its brightness as alpha. A mask that
/// would hide everything is ignored.
Image with_opacity(const Image& colour, const Image& mask);

/// Channel by channel, as they are encoded.
Image product(const Image& first, const Image& second);

/// The top image mixed by its alpha into the bottom one, which is opaque.
Image over(const Image& top, const Image& bottom);

/// Two grey images packed as glTF packs them: roughness in green and metallic in blue.
Image roughness_and_metallic(const Image& roughness, const Image& metallic);

/// The two images of a metallic-roughness material, from those of a specular-glossiness one.
Image base_from_specular(const Image& diffuse, const Image& specular_glossiness);
Image metal_from_specular(const Image& diffuse, const Image& specular_glossiness);

/// The first image if it is a tangent-space normal map, which is mostly blue; otherwise nothing.
Image only_normal_map(const Image& bump, const Image& /*unused*/);

}  // namespace twinray::importer::recipes
