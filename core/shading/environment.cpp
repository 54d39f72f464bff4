#include "core/shading/environment.hpp"

#include <tbb/parallel_for.h>

#include <glm/glm.hpp>

#include <algorithm>
#include <glm/gtc/bitfield.hpp>
#include <numeric>
#include "core/lanes/colour.hpp"
#include "core/shading/lights/sky.hpp"

namespace twinray {
namespace {

constexpr int coarsest_side = 8;
constexpr int finest_blurred_side = 256;

glm::vec3 on_octahedron(glm::vec2 position, int side) {
    return twinray::on_octahedron(position / static_cast<float>(side));
}

/// Returns where the map starts.
std::uint32_t append_map(Environment& environment, int side, const Radiance& radiance) {
    const std::size_t start = environment.texels.size();
    environment.texels.resize(start + Size{side, side}.area());
    const ImageView rows{&environment.texels[start], side};
    tbb::parallel_for(0, side, [&](int y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec3 direction = normalize(on_octahedron(glm::vec2(x, y) + 0.5F, side));
            rows.row(y)[x] = SharedExponentTexels::encode(radiance(direction));
        }
    });
    return static_cast<std::uint32_t>(start);
}

void append_level(Environment& environment, int side, const Radiance& radiance) {
    const std::uint32_t start = append_map(environment, side, radiance);
    TextureLayout& map = environment.sky.map;
    map.level_start.at(map.levels++) = start;
}

/// Each cell's light, less what sampling a BSDF finds well enough (Karlík and others 2019).
std::vector<double> cell_weights(const Environment& environment) {
    const Sky& sky = environment.sky;
    const int steps = std::max(sky.whole.size.width / sky.cells / 2, 1);
    std::vector<double> weights(Size{sky.cells, sky.cells}.area());
    std::vector<double> angles(weights.size());
    tbb::parallel_for(0, sky.cells * sky.cells, [&](int cell) {
        const glm::vec2 corner(cell % sky.cells, cell / sky.cells);
        // Each look-up is at a corner of four texels, so light that filtering spreads into the cell
        // counts.
        for (int i = 0; i < square(steps + 1); ++i) {
            const glm::vec2 within =
                glm::vec2(i % (steps + 1), i / (steps + 1)) / static_cast<float>(steps);
            weights[cell] += luminance(whole_sky_at(
                sky, environment.texels.data(), (corner + within) / static_cast<float>(sky.cells)));
        }
        angles[cell] = std::pow(glm::length(on_octahedron(corner + 0.5F, sky.cells)), -3.0F);
    });
    const double mean = std::inner_product(weights.begin(), weights.end(), angles.begin(), 0.0) /
                        std::reduce(angles.begin(), angles.end());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = std::max({weights[i] - 0.5 * mean, 0.1 * weights[i], 1e-30}) * angles[i];
    }
    return weights;
}

/// Cells are taken in Morton's order, so that evenly spread samples stay so across the sky.
void append_sampling_tables(Environment& environment) {
    constexpr int most_cells = 256;
    Sky& sky = environment.sky;
    sky.cells = std::min(sky.whole.size.width, most_cells);
    sky.quantiles = 2 * most_cells * most_cells;
    const std::vector<double> weights = cell_weights(environment);
    const double quantiles_per_weight = sky.quantiles / std::reduce(weights.begin(), weights.end());

    std::vector<Pixel>& words = environment.texels;
    sky.first_density = words.size();
    sky.first_quantile = words.size() + weights.size();
    words.resize(sky.first_quantile);
    double passed = 0;
    for (std::uint32_t i = 0; i < weights.size(); ++i) {
        const glm::uvec2 place = glm::bitfieldDeinterleave(i);
        const std::uint32_t cell = place.y * sky.cells + place.x;
        const std::size_t before = words.size();
        passed += weights[cell] * quantiles_per_weight;
        words.resize(sky.first_quantile + std::lround(passed), cell);
        words[sky.first_density + cell] =
            std::bit_cast<Pixel>(static_cast<float>((words.size() - before) * weights.size()) /
                                 static_cast<float>(sky.quantiles));
    }
}

glm::vec3 coarsest_level(const Environment& environment, glm::vec3 direction) {
    constexpr float everywhere = 10;
    return blurred_sky(environment.sky, environment.texels.data(), direction, everywhere);
}

/// The coarsest level so far, averaged over a ring about a direction.
glm::vec3 blurred(const Environment& environment, glm::vec3 direction, float radius) {
    constexpr int taps = 6;
    glm::vec3 sum(0);
    for (int i = 0; i < taps; ++i) {
        const glm::vec3 aside(on_circle(static_cast<float>(i) / taps) * radius, 1);
        sum += coarsest_level(environment, to_world_around(direction, aside));
    }
    return sum / float{taps};
}

std::array<glm::vec3, 9> project_irradiance(const Environment& environment) {
    constexpr int side = 64;
    // For each term: its band's share of a matt surface's light, over its mean square.
    constexpr std::array<float, 9> weights{1, 2, 2, 2, 3.75F, 3.75F, 3.75F, 0.9375F, 0.3125F};
    std::array<glm::vec3, 9> sums{};
    float whole_angle = 0;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec3 point = on_octahedron(glm::vec2(i % side, i / side) + 0.5F, side);
        const float solid_angle = std::pow(glm::length(point), -3.0F);
        const glm::vec3 light =
            blurred_sky(environment.sky, environment.texels.data(), point, 4.0F / side);
        const auto terms = irradiance_terms(normalize(point));
        for (int k = 0; k < 9; ++k) sums[k] += light * (terms[k] * weights[k] * solid_angle);
        whole_angle += solid_angle;
    }
    for (glm::vec3& sum : sums) sum /= whole_angle;
    return sums;
}

/// A soft-edged rectangular lamp, from 0 to 1.
float soft_box(glm::vec3 direction, glm::vec3 centre, glm::vec2 half_size) {
    const glm::vec3 axis = normalize(centre);
    const glm::vec3 side = normalize(cross(axis, glm::vec3(0, 1, 0)));
    const float along = dot(direction, axis);
    if (along <= 0) return 0;
    const glm::vec2 place(dot(direction, side), dot(direction, cross(axis, side)));
    const glm::vec2 edge = glm::abs(place) / (half_size * along);
    return smooth_step(1.1F, 0.8F, edge.x) * smooth_step(1.1F, 0.8F, edge.y);
}

/// A grey room with a lamp overhead, a cool one at the side and a warm one behind: shapes for
/// glossy surfaces to reflect.
glm::vec3 studio_radiance(glm::vec3 direction) {
    const glm::vec3 ground(0.19F, 0.19F, 0.2F);
    const glm::vec3 wall = lerp(glm::vec3(0.09F, 0.1F, 0.12F), glm::vec3(0.2F, 0.225F, 0.28F),
                                smooth_step(0.0F, 0.8F, direction.y));
    return lerp(ground, wall, smooth_step(-0.1F, 0.05F, direction.y)) +
           soft_box(direction, {0, 1, 0.05F}, {0.55F, 0.3F}) * glm::vec3(1.35F) +
           soft_box(direction, {-1, 0.45F, 0.5F}, {0.22F, 0.4F}) * glm::vec3(2.2F, 2.4F, 2.8F) +
           soft_box(direction, {0.1F, 0.5F, -1}, {0.6F, 0.16F}) * glm::vec3(2.9F, 2.7F, 2.4F) +
           soft_box(direction, {1, 0.3F, 0.3F}, {0.12F, 0.3F}) * glm::vec3(1.8F);
}

}  // namespace

Environment make_environment(const Radiance& radiance, int side) {
    Environment environment;
    environment.sky.map.size = {side, side};
    environment.sky.key_direction = {0, 1, 0};
    environment.sky.key_spread = 0.01F;
    environment.sky.is_panorama = true;
    environment.texels.reserve(mipmapped_texels({side, side}));
    append_level(environment, side, radiance);
    while ((side /= 2) >= coarsest_side) {
        append_level(environment, side, [&](glm::vec3 direction) {
            // Fine levels show mirrors, which need only the mean of four texels.
            return side > finest_blurred_side
                       ? coarsest_level(environment, direction)
                       : blurred(environment, direction, 2.0F / static_cast<float>(side));
        });
    }
    environment.sky.irradiance = project_irradiance(environment);
    environment.sky.whole = {0, environment.sky.map.size, 1};
    append_sampling_tables(environment);
    return environment;
}

void set_whole_sky(Environment& environment, const Radiance& radiance) {
    environment.texels.resize(environment.sky.first_density);
    environment.sky.whole.first_texel =
        append_map(environment, environment.sky.whole.size.width, radiance);
    append_sampling_tables(environment);
}

const std::shared_ptr<const Environment>& studio_environment() {
    static const auto built = [] {
        Environment environment = make_environment(studio_radiance, 256);
        environment.sky.key_light = {0.86F, 0.8F, 0.7F};
        environment.sky.key_spread = 0.11F;
        environment.sky.is_panorama = false;
        return std::make_shared<const Environment>(std::move(environment));
    }();
    return built;
}

}  // namespace twinray
