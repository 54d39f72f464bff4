#pragma once

#include <array>
#include <functional>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include "core/scene/texture.hpp"

namespace twinray {

/// Distant light, as a key light that casts shadows and a map of all the rest.
struct Sky {
    /// An octahedral map of RGB9E5 texels, whose mip levels are ever more blurred.
    TextureLayout map;
    /// What a white matt surface reflects of the map, as a polynomial in its normal: see
    /// `irradiance_terms`.
    std::array<glm::vec3, 9> irradiance;
    glm::vec3 key_direction;
    /// What a white matt surface that faces the key light reflects of it.
    glm::vec3 key_light;
    /// The key light's angular radius.
    float key_spread;
    /// Whether the camera sees the map behind the model, or the studio's backdrop.
    bool visible;
};

struct Environment {
    Sky sky{};
    std::vector<Pixel> texels;
};

using Radiance = std::function<glm::vec3(glm::vec3 direction)>;

/// Maps light that comes from every direction, with no key light. `side` is a power of two.
Environment make_environment(const Radiance& radiance, int side);

/// The built-in soft sky. Its key light's direction is left to the frame.
const std::shared_ptr<const Environment>& studio_environment();

}  // namespace twinray
