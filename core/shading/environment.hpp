#pragma once

#include <array>
#include <functional>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include <glm/vec2.hpp>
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
    /// The camera sees a panorama, and paths find its key light in `whole`. The built-in sky is
    /// hidden by a backdrop, and has its key light apart.
    bool is_panorama;

    /// The finest level of `map`, before any key light was taken out.
    TextureLayout whole;
    /// For sampling `whole` in cells, `cells` on a side. From `first_quantile` on, words name the
    /// cell at evenly spaced shares of its light; from `first_density` on, they are floats that
    /// give each cell's chance, times the number of cells.
    int cells;
    std::uint32_t quantiles;
    std::uint32_t first_quantile;
    std::uint32_t first_density;

    /// The cosine and sine of the turn about +Y. `key_direction` is already turned.
    glm::vec2 turn{1, 0};
};

struct Environment {
    Sky sky{};
    std::vector<Pixel> texels;
};

using Radiance = std::function<glm::vec3(glm::vec3 direction)>;

/// Maps light that comes from every direction, with no key light. `side` is a power of two.
Environment make_environment(const Radiance& radiance, int side);

/// Gives paths all the light, where the map has had a key light taken out of it.
void set_whole_sky(Environment& environment, const Radiance& radiance);

/// The built-in soft sky. Its key light's direction is left to the frame.
const std::shared_ptr<const Environment>& studio_environment();

}  // namespace twinray
